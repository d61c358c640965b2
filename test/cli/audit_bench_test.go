package cli_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"function-gke/test/support/bigcluster"
	"function-gke/test/support/checkout"
)

// BenchmarkAudit runs the binary on one List of full-sized clusters, as kubectl
// prints it, and reports that process's CPU time and peak memory.
func BenchmarkAudit(b *testing.B) {
	binary := checkout.Binary(b)
	for _, format := range []string{"yaml", "json"} {
		for _, count := range []int{1000, 10000} {
			b.Run(fmt.Sprintf("%s/%d", format, count), func(b *testing.B) {
				file, size := writeList(b, format, count)
				want := fmt.Appendf(nil, "1 network, %d clusters, %d ranges: 0 overlaps", count, 2*count)
				var cpu time.Duration
				var peak int64
				for b.Loop() {
					audit := exec.CommandContext(b.Context(), binary, "audit", file)
					output, err := audit.CombinedOutput()
					if err != nil || !bytes.Contains(output, want) {
						b.Fatalf("want %q, got %v and ...%s", want, err, output[max(0, len(output)-500):])
					}
					cpu += audit.ProcessState.UserTime() + audit.ProcessState.SystemTime()
					peak = max(peak, peakBytes(audit.ProcessState))
				}
				b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
				b.ReportMetric(float64(peak)/1e6, "peak-MB")
				b.ReportMetric(float64(size)/1e6, "file-MB")
			})
		}
	}
}

func peakBytes(process *os.ProcessState) int64 {
	peak := process.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}

// writeList holds one cluster at a time, as a child's peak memory starts at its parent's.
func writeList(b *testing.B, format string, count int) (string, int64) {
	b.Helper()
	file, err := os.Create(filepath.Join(b.TempDir(), "managed."+format))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()

	head, between, tail := "apiVersion: v1\nitems:\n", "", "kind: List\n"
	encode := func(cluster any) ([]byte, error) { return yaml.Marshal([]any{cluster}) }
	if format == "json" {
		head, between, tail = `{"apiVersion": "v1", "items": [`, ",\n", `], "kind": "List"}`
		encode = func(cluster any) ([]byte, error) { return json.MarshalIndent(cluster, "        ", "    ") }
	}

	out := bufio.NewWriter(file)
	for i := range count {
		item, err := encode(bigcluster.New(fmt.Sprint("cluster-", i), "", "prod", bigcluster.MasterRange(i)))
		if err != nil {
			b.Fatal(err)
		}
		fmt.Fprintf(out, "%s%s", head, item)
		head = between
	}
	fmt.Fprint(out, tail)
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
	info, err := file.Stat()
	if err != nil {
		b.Fatal(err)
	}
	return file.Name(), info.Size()
}
