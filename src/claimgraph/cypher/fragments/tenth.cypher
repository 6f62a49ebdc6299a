// Which tenth of the range from 0 to 1 the number is in. Rounding absorbs the error of a product.
coll.min([toInteger(round(it * 10, 9)), 9])
