format: 1
defects:
  - id: one
    summary: Wrong.
    clblast: {since: 1.2, fixed: 1.10}
    devices: [acme*]
    routines: [axpy, sdot]
    when: n > 4 and data = huge|tiny
    failure: value, nan
  - {id: two, summary: "Slow.", tests: "cache.*", failure: crash, shows: sometimes}
