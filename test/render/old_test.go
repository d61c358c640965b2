//go:build old

package render_test

import (
	"testing"

	"function-gke/test/support/checkout"
)

// CLI 1.16 has only crossplane beta render. It calls the v1beta1 gRPC service,
// supplies the fleet as extra resources, and shows no condition of a function's.
func TestOldCLI(t *testing.T) {
	compared := values{}
	for name, resources := range keyValues["example"] {
		compared[name] = map[string]fields{"cluster": resources["cluster"]}
	}

	for name, cli := range map[string]string{"render": "", "beta render": checkout.Tool(t, "crank-1.16")} {
		t.Run(name, func(t *testing.T) {
			checkValues(t, render(t, "example", cli), compared)
		})
	}
}
