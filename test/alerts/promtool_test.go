//go:build release

package alerts

import (
	"os/exec"
	"testing"

	"function-gke/test/support/checkout"
)

func promtool(t *testing.T, args ...string) {
	t.Helper()
	checkout.DependOn(t, "deploy", "test/alerts/testdata")
	if out, err := exec.CommandContext(t.Context(), checkout.Tool(t, "promtool"), args...).CombinedOutput(); err != nil {
		t.Errorf("promtool: %v\n%s", err, out)
	}
}

func TestRulesAreValid(t *testing.T) { promtool(t, "check", "rules", "--lint-fatal", rulesFile) }

func TestRulesFireWhenTheyShould(t *testing.T) { promtool(t, "test", "rules", testsFile) }
