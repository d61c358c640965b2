package cli_test

import (
	"bytes"
	"errors"
	"io"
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

// BenchmarkFileLimit runs audit on 1 GiB of YAML. A file is refused by its size, and a pipe at the limit.
func BenchmarkFileLimit(b *testing.B) {
	const limit = 512 << 20
	binary, file := checkout.Binary(b), filepath.Join(b.TempDir(), "huge.yaml")
	if err := errors.Join(os.WriteFile(file, nil, 0o644), os.Truncate(file, 2*limit)); err != nil {
		b.Fatal(err)
	}
	for name, path := range map[string]string{"file": file, "pipe": "-"} {
		b.Run(name, func(b *testing.B) {
			opened, err := os.Open(file)
			if err != nil {
				b.Fatal(err)
			}
			defer opened.Close()
			for b.Loop() {
				piped := &io.LimitedReader{R: io.NewSectionReader(opened, 0, 2*limit), N: 2 * limit}
				audit := exec.CommandContext(b.Context(), binary, "audit", path)
				audit.Stdin = piped
				output, err := audit.CombinedOutput()
				if !bytes.Contains(output, []byte("the limit of 512 MiB")) || piped.N == 0 {
					b.Fatalf("want a refusal at the limit, got %v and %.500s with %d bytes of the pipe left", err, output, piped.N)
				}
				b.ReportMetric(float64(peakBytes(audit.ProcessState))/1e6, "peak-MB")
			}
		})
	}
}
