# A GitHub Actions workflow for a repository that holds permbench and an engine file. It fails when the change misses
# a budget, gives a wrong answer or is slower than its base, and keeps the report either way.
name: permbench

on: pull_request

permissions:
  contents: read

env:
  ENGINE: pg_permissions--0.1.0.sql

jobs:
  benchmark:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven

      # Shared runners differ from day to day, so both engines run here, and take turns in slices.
      - name: Take the engine of the base branch
        run: git show "HEAD^1:$ENGINE" > "$RUNNER_TEMP/base.sql"
      - name: Compare with the base, and hold the change alone to the budgets
        run: >
          mvn -B gatling:test "-Dimpl=$RUNNER_TEMP/base.sql,$ENGINE"
          -Dallow-reference-miss=true -Dprecision=4% -Dout=reports/ci

      - name: Show the summary
        if: always() && hashFiles('reports/ci/summary.md') != ''
        run: cat reports/ci/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: permbench-report
          path: reports/ci
