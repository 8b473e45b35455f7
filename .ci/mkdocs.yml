# The manual with its API reference:  mkdocs serve -f .ci/mkdocs.yml
site_name: pulumi_like
docs_dir: ../docs
site_dir: ../build/site
strict: true
validation:
  anchors: warn
theme:
  name: readthedocs
  highlightjs: false
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [..]
          options:
            extensions: [griffe_sphinx]  # reads the `#:` comments of attributes
            filters: ["!^_"]
            heading_level: 3
            merge_init_into_class: true
            show_if_no_docstring: true
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
            docstring_options:
              warn_missing_types: false
