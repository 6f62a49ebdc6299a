CASE WHEN $status IS NULL THEN true ELSE ({{standing(it)}}).status = $status END
