# The functions of this example. `make render` runs them from source instead.
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-environment-configs
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-environment-configs:v0.9.3
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-go-templating
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.13.3
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-gke
  annotations:
    # Render calls localhost:9443, where `go run . --insecure` listens, and pulls no package.
    render.crossplane.io/runtime: Development
spec:
  package: registry.example.com/platform/function-gke:v0.1.0
