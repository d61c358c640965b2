package zones

import (
	"slices"
	"testing"
)

func TestMachinesAreInKnownZones(t *testing.T) {
	if len(builtInMachines) == 0 {
		t.Fatal("the table is empty")
	}
	for name, listed := range builtInMachines {
		if len(listed) == 0 || !slices.IsSorted(listed) || slices.ContainsFunc(listed, func(zone string) bool { return !tabled[zone] }) {
			t.Errorf("%s: %v must be one or more zones of zones.json, sorted", name, listed)
		}
	}
}

func TestSplit(t *testing.T) {
	const a, b, f, ai = "us-central1-a", "us-central1-b", "us-central1-f", "us-central1-ai1a"
	for name, tc := range map[string]struct {
		overrides       Machines
		machine         Machine
		having, lacking []string
	}{
		"Series":             {machine: Machine{"g2-standard-8"}, having: []string{a, b}, lacking: []string{f}},
		"Accelerator":        {machine: Machine{"custom-4-16384", "nvidia-tesla-p4"}, having: []string{a}, lacking: []string{b, f}},
		"UnknownAccelerator": {machine: Machine{"g2-standard-8", "nvidia-l4"}, having: []string{a, b}, lacking: []string{f}},
		"UnknownSeries":      {machine: Machine{"q9-standard-4"}, having: []string{a, b, f, ai}},
		"Override":           {overrides: Machines{"g2": {f, ai}}, machine: Machine{"g2-standard-8"}, having: []string{f, ai}, lacking: []string{a, b}},
		"TypeBeforeSeries":   {overrides: Machines{"a3": {a}, "a3-ultragpu-8g": {b}}, machine: Machine{"a3-ultragpu-8g"}, having: []string{b}, lacking: []string{a, f, ai}},
	} {
		having, lacking := tc.overrides.Split([]string{a, b, f, ai}, tc.machine)
		if !slices.Equal(having, tc.having) || !slices.Equal(lacking, tc.lacking) {
			t.Errorf("%s: %v have it and %v lack it, want %v and %v", name, having, lacking, tc.having, tc.lacking)
		}
	}
}
