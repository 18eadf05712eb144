# `make docs` builds this into build/site. Neither the build nor the pages use the network.
site_name: Ortona
site_dir: build/site
strict: true
use_directory_urls: false
hooks: [tools/docs/repository_links.py]

theme:
  name: material
  font: false # The default fonts are fetched by the browser.
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: blue grey }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: blue grey }

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            allow_inspection: false # It reads the source, so the site needs no C++ build.
            extensions: [tools/docs/field_comments.py]
            filters: ["!^_", "^__init__$"]
            merge_init_into_class: true
            separate_signature: true
            show_if_no_docstring: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true

nav:
  - Start:
      - Overview: index.md
      - install.md
      - play.md
      - miniatures.md
      - making.md
      - usage.md
      - commands.md
      - glossary.md
  - The game:
      - rules.md
      - editions.md
      - scenarios.md
  - Your own games:
      - authoring.md
      - maps.md
      - armies.md
      - lists.md
      - missions.md
      - rulesets.md
      - traits.md
      - positions.md
  - Agents and learning:
      - agents.md
      - search.md
      - bots.md
      - rl.md
      - reference.md
      - entities.md
      - libraries.md
      - networks.md
      - training.md
      - datasets.md
      - text.md
      - benchmark.md
      - puzzles.md
  - Research:
      - matches.md
      - questions.md
      - studies.md
      - odds.md
      - findings.md
  - Python API:
      - api/ortona.md
      - api/rl.md
      - api/nn.md
      - api/notebook.md
  - The project:
      - formats.md
      - performance.md
      - architecture.md
      - contributing.md
      - changelog.md
