name: shop
description: A small stack to try the company's rules on.
runtime: pylike
