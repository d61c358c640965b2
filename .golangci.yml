version: "2"
run:
  timeout: 20m
  build-tags: [e2e, old, providercrds, recorded, release, render]
  allow-serial-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/internal/ipam/*.go", "**/internal/words/*.go", "**/internal/zones/*.go", "**/internal/codec/*.go", "**/internal/manifest/*.go", "**/input/v1beta1/*.go", "!$test"]
          deny: &project
            - {pkg: function-gke, desc: "a package imports only those below it: see CONTRIBUTING.md"}
            - {pkg: k8s.io/client-go, desc: "its typed clients and its discovery add 16 MB to the memory of the function"}
        reserve-and-cache:
          list-mode: lax
          files: ["**/internal/reserve/*.go", "**/internal/cache/*.go", "!$test"]
          allow:
            - function-gke/internal/ipam
          deny: *project
        gke:
          list-mode: lax
          files: ["**/internal/gke/*.go", "!$test"]
          allow:
            - function-gke/internal/ipam
            - function-gke/internal/words
            - function-gke/internal/zones
          deny: *project
        input:
          list-mode: lax
          files: ["**/internal/input/*.go", "!$test"]
          allow:
            - function-gke/input
            - function-gke/internal/gke
            - function-gke/internal/ipam
            - function-gke/internal/words
            - function-gke/internal/zones
          deny: *project
        fleet:
          list-mode: lax
          files: ["**/internal/fleet/*.go", "!$test"]
          allow:
            - function-gke/internal/cache
            - function-gke/internal/input
            - function-gke/input
            - function-gke/internal/gke
            - function-gke/internal/ipam
            - function-gke/internal/words
            - function-gke/internal/zones
          deny: *project
        life-capacity-and-gcp:
          list-mode: lax
          files: ["**/internal/life/*.go", "**/internal/capacity/*.go", "**/internal/gcp/*.go", "!$test"]
          allow:
            - function-gke/internal/fleet
            - function-gke/input
            - function-gke/internal/gke
            - function-gke/internal/ipam
            - function-gke/internal/words
            - function-gke/internal/zones
          deny: *project
        rules-and-apply:
          list-mode: lax
          files: ["**/internal/rules/*.go", "**/internal/apply/*.go", "!$test"]
          allow:
            - function-gke/internal/life
            - function-gke/internal/capacity
            - function-gke/internal/fleet
            - function-gke/input
            - function-gke/internal/gke
            - function-gke/internal/ipam
            - function-gke/internal/words
            - function-gke/internal/zones
          deny: *project
        audit-and-plan:
          list-mode: lax
          files: ["**/internal/audit/*.go", "**/internal/plan/*.go", "!$test"]
          allow:
            - function-gke/internal/rules
            - function-gke/internal/apply
            - function-gke/internal/life
            - function-gke/internal/capacity
            - function-gke/internal/fleet
            - function-gke/internal/reserve
            - function-gke/input
            - function-gke/internal/gke
            - function-gke/internal/ipam
            - function-gke/internal/words
            - function-gke/internal/zones
          deny: *project
        watch:
          list-mode: lax
          files: ["**/internal/watch/*.go", "!$test"]
          allow:
            - function-gke/internal/plan
            - function-gke/internal/capacity
            - function-gke/internal/life
            - function-gke/internal/fleet
            - function-gke/internal/manifest
            - function-gke/input
            - function-gke/internal/gke
            - k8s.io/client-go/dynamic$
            - k8s.io/client-go/rest$
            - k8s.io/client-go/tools/cache$
            - k8s.io/client-go/tools/clientcmd$
          deny: *project
        edges:
          list-mode: lax
          files: ["**/internal/cli/*.go", "**/internal/server/*.go", "**/internal/wire/*.go", "!$test"]
          allow:
            - function-gke/internal/audit
            - function-gke/internal/plan
            - function-gke/internal/life
            - function-gke/internal/gcp
            - function-gke/internal/fleet
            - function-gke/internal/input
            - function-gke/internal/codec
            - function-gke/internal/manifest
            - function-gke/input
            - function-gke/internal/gke
            - function-gke/internal/ipam
            - function-gke/internal/words
            - function-gke/internal/zones
          deny: *project
        function:
          list-mode: lax
          files: ["**/internal/function/*.go", "!$test"]
          allow:
            - function-gke/internal/server
            - function-gke/internal/watch
            - function-gke/internal/wire
            - function-gke/internal/plan
            - function-gke/internal/life
            - function-gke/internal/fleet
            - function-gke/internal/gcp
          deny: *project
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: '^gke\.Resource\.(Add|Drop|Enable|Fill|Forget|Keep|Mend|Put|Remove|Repeat|Require|Set[^s]|Set$|Unset)'
          msg: "plan edits no object: say it to the intent, and let package apply write it"
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [forbidigo], path-except: internal/plan/}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [function-gke]
