site_name: The Harbour Gazette
site_url: https://gazette.example/
site_dir: output

plugins:
  - newssitemap:
      # All are optional.
      structured_data: true
      timezone: Europe/London
      publication_name: {fr: La Gazette du Port}
      defaults:
        "press/**": {genres: PressRelease}
  - i18n:
      docs_structure: suffix
      languages:
        - {locale: en, name: English, default: true}
        - {locale: fr, name: Français, site_name: La Gazette du Port}
