package cli_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"function-gke/test/support/checkout"
)

// BenchmarkTinyItems runs both commands on 4 MB of the smallest values, which
// take the most memory for their size. None may take 1 GB.
func BenchmarkTinyItems(b *testing.B) {
	const (
		size    = 4_000_000
		cluster = "apiVersion: container.gcp.upbound.io/v1beta2\nkind: Cluster\n"
		inJSON  = `{"apiVersion": "container.gcp.upbound.io/v1beta2", "kind": "Cluster", "a": [`
	)
	fill := func(head, item, tail string) string { return head + strings.Repeat(item, size/len(item)) + tail }
	// The dearest file that is accepted is a List of objects just within the limit on values.
	largest := func(item string) string { return inJSON + strings.Repeat(item+",", 99_990) + item + "]}," }
	cases := []struct {
		name, text string
		refused    bool
	}{
		{"yaml/numbers", fill(cluster+"a: [", "1,", "1]"), true},
		{"yaml/lines", fill(cluster+"a:\n", "- {}\n", ""), true},
		{"yaml/objects", fill(cluster+"a: [", "{},", "{}]"), true},
		{"yaml/pairs", fill(cluster+"a: [", "?a,", "?a]"), true},
		{"json/numbers", fill(inJSON, "1,", "1]}"), true},
		{"json/objects", fill(inJSON, "{},", "{}]}"), true},
		{"yaml/largest-numbers", fill("---\n[", largest("1"), "null]"), false},
		{"yaml/largest-objects", fill("---\n[", largest("{}"), "null]"), false},
		{"json/largest-numbers", fill("[", largest("1"), "null]"), false},
		{"json/largest-objects", fill("[", largest("{}"), "null]"), false},
	}

	binary, file := checkout.Binary(b), filepath.Join(b.TempDir(), "tiny")
	for _, tc := range cases {
		if err := os.WriteFile(file, []byte(tc.text), 0o644); err != nil {
			b.Fatal(err)
		}
		for _, command := range []string{"audit", "plan"} {
			b.Run(tc.name+"/"+command, func(b *testing.B) {
				var peak int64
				for b.Loop() {
					var stderr bytes.Buffer
					run := exec.CommandContext(b.Context(), binary, command, file)
					run.Stderr = &stderr
					if err := run.Run(); tc.refused != (err != nil) || tc.refused && !strings.Contains(stderr.String(), "the limit of") {
						b.Fatalf("want refused at a limit: %t, got %v and %.500s", tc.refused, err, &stderr)
					}
					peak = max(peak, peakBytes(run.ProcessState))
				}
				b.ReportMetric(float64(peak)/1e6, "peak-MB")
				if peak >= 1e9 {
					b.Errorf("want under 1 GB, got %d MB", peak/1e6)
				}
			})
		}
	}
}

// BenchmarkFileLimit runs audit on a YAML file that is one byte too large.
func BenchmarkFileLimit(b *testing.B) {
	binary, file := checkout.Binary(b), filepath.Join(b.TempDir(), "huge.yaml")
	if err := errors.Join(os.WriteFile(file, nil, 0o644), os.Truncate(file, 512<<20+1)); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		audit := exec.CommandContext(b.Context(), binary, "audit", file)
		if output, err := audit.CombinedOutput(); !bytes.Contains(output, []byte("the limit of 512 MiB")) {
			b.Fatalf("want a refusal at the limit, got %v and %.500s", err, output)
		}
		b.ReportMetric(float64(peakBytes(audit.ProcessState))/1e6, "peak-MB")
	}
}
