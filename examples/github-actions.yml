# For a project that builds CLBlast: copy to .github/workflows/conformance.yml, and set the
# repository variable CLBLAST_CONFORM_URL to the git URL of clblast-conform.
name: conformance
on: [push, pull_request]
permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      URL: ${{ vars.CLBLAST_CONFORM_URL }}
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
      POCL_CACHE_DIR: ${{ github.workspace }}/kernel-cache
    steps:
      - uses: actions/checkout@v4
      - name: Set up the suite
        run: git clone --depth 1 "$URL" conform && conform/scripts/setup
      - name: Build CLBlast
        run: cmake -B build -DTUNERS=OFF && cmake --build build --parallel 4
      # A cache never changes once saved, so each run saves its own and restores the latest.
      - uses: actions/cache/restore@v4
        id: kernels
        with:
          path: kernel-cache
          key: kernels-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: kernels-${{ matrix.shard }}-
      - name: Test
        run: >-
          conform/scripts/conform run --tier standard --clblast build
          --shard "$SHARD/$SHARDS" --junit "shards/$SHARD.xml"
      # actions/cache alone would save nothing after a failing shard.
      - uses: actions/cache/save@v4
        if: ${{ always() && steps.kernels.outputs.cache-primary-key }}
        with:
          path: kernel-cache
          key: ${{ steps.kernels.outputs.cache-primary-key }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shards/*.xml

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    env:
      URL: ${{ vars.CLBLAST_CONFORM_URL }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - name: Merge
        run: |
          git clone --depth 1 "$URL" conform
          conform/scripts/conform merge shards/*.xml --junit conformance.xml --html conformance.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: conformance
          path: conformance.*
