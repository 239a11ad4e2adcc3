# For a project that builds CLBlast: copy to .gitlab-ci.yml, and set the CI variable
# CLBLAST_CONFORM_URL to the git URL of clblast-conform.
default:
  image: debian:bookworm
  before_script:
    - apt-get update
    - apt-get install --yes --no-install-recommends ca-certificates g++ git ninja-build
    - git clone --depth 1 "$CLBLAST_CONFORM_URL" conform
    - conform/scripts/setup

shard:
  stage: test
  parallel: 4
  variables:
    POCL_CACHE_DIR: $CI_PROJECT_DIR/kernel-cache
  cache:
    key: kernels-$CI_NODE_INDEX
    paths: [kernel-cache]
    when: always
  script:
    - cmake -G Ninja -B build -DTUNERS=OFF && cmake --build build
    - >-
      conform/scripts/conform run --tier standard --clblast build
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --junit "shards/$CI_NODE_INDEX.xml"
  artifacts:
    when: always
    paths: [shards]

merge:
  stage: .post
  when: always
  script:
    - conform/scripts/conform merge shards/*.xml --junit conformance.xml --html conformance.html
  artifacts:
    when: always
    paths: [conformance.html]
    reports:
      junit: conformance.xml
