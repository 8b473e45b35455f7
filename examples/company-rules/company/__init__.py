"""A company's rules for AWS. `company.rules:apply` puts them in force."""
