name: shop
runtime: pylike
