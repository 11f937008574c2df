# Pages are named from the repository's root: see tools/manual_hooks.py.
site_name: labsim
strict: true
use_directory_urls: false  # so that the site opens from a folder
hooks: [tools/manual_hooks.py]
watch: [labsim, README.md, CHANGELOG.md, CONTRIBUTING.md]

theme:
  name: readthedocs
  highlightjs: false  # it would come from the network
  navigation_depth: 3
extra_css: [docs/style.css]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight: { noclasses: true }
  - pymdownx.superfences
  - toc: { toc_depth: 3 }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            extensions: [tools/manual_hooks.py:Docstrings]
            filters: ["!^_", "!^(imagines_cards|shards)$"]
            heading_level: 3
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            docstring_options: { returns_multiple_items: false, returns_named_value: false }
            docstring_section_style: list
            show_if_no_docstring: true
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_source: false

nav:
  - labsim: README.md
  - Findings: reports/README.md
  - Tutorial:
      - docs/tutorial/first-study.md
  - How to:
      - docs/how-to/play-a-game.md
      - docs/how-to/change-a-scenario.md
      - docs/how-to/design-an-expansion.md
      - docs/how-to/allow-for-skill.md
      - docs/how-to/query-a-run.md
      - docs/how-to/write-a-policy.md
      - docs/how-to/step-through-a-game.md
      - docs/how-to/learn-a-policy.md
      - docs/how-to/train-the-expert.md
      - docs/how-to/train-the-heuristic.md
      - docs/how-to/give-the-printed-values.md
      - docs/how-to/run-on-a-cluster.md
      - docs/how-to/add-an-experiment.md
      - docs/how-to/add-to-a-report.md
      - docs/how-to/add-a-game.md
  - Reference:
      - docs/reference/commands.md
      - docs/reference/python.md
      - docs/reference/studies.md
      - docs/reference/experiments.md
      - docs/reference/guide.md
      - docs/reference/review.md
      - docs/reference/difficulties.md
      - docs/reference/runs.md
      - docs/reference/analysis.md
      - docs/reference/reports.md
      - docs/reference/glossary.md
  - Labyrinth's reference:
      - docs/reference/labyrinth/scenarios.md
      - docs/reference/labyrinth/cards.md
      - docs/reference/labyrinth/map.md
      - docs/reference/labyrinth/policies.md
      - docs/reference/labyrinth/moves.md
      - docs/reference/labyrinth/observation.md
      - docs/reference/labyrinth/tables.md
      - docs/reference/labyrinth/rulings.md
  - Terror War's reference:
      - docs/reference/terror-war/scenarios.md
      - docs/reference/terror-war/events.md
      - docs/reference/terror-war/policies.md
      - docs/reference/terror-war/observation.md
      - docs/reference/terror-war/tables.md
      - docs/reference/terror-war/rulings.md
  - Background:
      - docs/background/terror-war.md
      - docs/background/statistics.md
      - docs/background/strength.md
      - docs/background/performance.md
      - docs/background/architecture.md
  - The project:
      - CHANGELOG.md
      - CONTRIBUTING.md
