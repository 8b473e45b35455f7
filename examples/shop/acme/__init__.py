"""The shop's infrastructure. `acme.network` and `acme.app` are its two programs."""
