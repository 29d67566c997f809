# Builds both sides of a pull request, and puts the comparison of their work on the run's page.
on: pull_request
jobs:
  work:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
        with: {path: new}
      - uses: actions/checkout@v4
        with: {path: old, ref: "${{ github.event.pull_request.base.sha }}"}
      - shell: bash
        run: |
          for side in old new; do
            (source $side/scripts/setup.sh && install_packages "${test_packages[@]}" &&
              build release -DNQUEENS_BUILD_TESTS=OFF)
          done
          new/scripts/bench-compare --work --format markdown \
            {old,new}/build/release/bin/nqueens-bench >>"$GITHUB_STEP_SUMMARY"
