"""The standard's test vectors, run through the product's own functions."""
