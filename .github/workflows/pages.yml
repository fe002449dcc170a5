# Publishes the course at https://OWNER.github.io/REPOSITORY/ on each push to main.
# Once, in the repository: enable Actions, and under Settings > Pages choose "GitHub Actions".
name: Publish the course

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  write:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: pip install .
      - name: Write the site, with any of your own copies of lessons
        run: |
          shopt -s nullglob
          copies=(my_*.py)
          mvlesson site public "${copies[@]/#/--with=}"
      - name: Never replace a whole course with one that has no practice
        run: test -f public/practice/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: public

  publish:
    needs: write
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployed.outputs.page_url }}
    steps:
      - id: deployed
        uses: actions/deploy-pages@v4
