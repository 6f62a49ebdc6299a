// The score of the narrowest domain that has one, or null. It is built up from the last label.
reduce(found = ['', null], part IN reverse(split(
  split(last(split(split(split(toLower(it.uri), '://')[1], ['/', '?', '#'])[0], '@')), ':')[0], '.'
)) | ['.' + part + found[0], coalesce($ranks.hosts[part + found[0]], found[1])])[1]
