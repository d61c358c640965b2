// Package alerts tests deploy/alerts.yaml with promtool. The tests of internal/function
// check that the function serves the metrics that it names.
package alerts

import (
	"os"
	"testing"

	"sigs.k8s.io/yaml"
)

const (
	rulesFile = "../../deploy/alerts.yaml"
	testsFile = "testdata/alerts_test.yaml"
)

func read(t *testing.T, path string, into any) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := yaml.Unmarshal(data, into); err != nil {
		t.Fatal(err)
	}
}

func TestEveryAlertIsTestedFiringAndQuiet(t *testing.T) {
	var rules struct {
		Groups []struct{ Rules []struct{ Alert string } }
	}
	var tests struct {
		Tests []struct {
			Moments []struct {
				AlertName string
				Firing    []any `json:"exp_alerts"`
			} `json:"alert_rule_test"`
		}
	}
	read(t, rulesFile, &rules)
	read(t, testsFile, &tests)

	firing, quiet := map[string]bool{}, map[string]bool{}
	for _, test := range tests.Tests {
		for _, moment := range test.Moments {
			if len(moment.Firing) > 0 {
				firing[moment.AlertName] = true
			} else {
				quiet[moment.AlertName] = true
			}
		}
	}
	for _, group := range rules.Groups {
		for _, rule := range group.Rules {
			if !firing[rule.Alert] || !quiet[rule.Alert] {
				t.Errorf("%s: tested firing: %t, and quiet: %t", rule.Alert, firing[rule.Alert], quiet[rule.Alert])
			}
			delete(quiet, rule.Alert)
		}
	}
	// To promtool, a misspelt alert is a quiet one.
	for name := range quiet {
		t.Errorf("there is no alert %s", name)
	}
}
