(it.at <= $at AND all(label IN it.labels WHERE label IN $labels))
