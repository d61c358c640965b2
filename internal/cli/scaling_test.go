//go:build unix

package cli

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A scaledCommand is one way to run a command on a shape.
type scaledCommand struct {
	name string
	// output is audit's format, and is empty for plan.
	output string
	// draws leaves the shape's ranges to be drawn. isBeside gives the shape as the fleet of one new cluster.
	draws, isBeside bool
}

var scaledCommands = []scaledCommand{
	{name: "Audit", output: "table"},
	{name: "AuditJSON", output: "json"},
	{name: "AuditMap", output: "html"},
	{name: "PlanBeside", isBeside: true},
	{name: "PlanPins"},
	{name: "PlanDraws", draws: true},
}

// BenchmarkScaling reports how many times the CPU and the output each command takes for
// 5,000 parts of a shape as for 500. It fails if either is more than 15.
func BenchmarkScaling(b *testing.B) {
	const few, many, mostTimes = 500, 5000, 15
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		for _, command := range scaledCommands {
			if command.draws && shapes[name].isOnlyPinned {
				continue
			}
			b.Run(name+"/"+command.name, func(b *testing.B) {
				small, large := command.prepare(b, shapes[name], few), command.prepare(b, shapes[name], many)
				var forFew, forMany cost
				for b.Loop() {
					for range many / few {
						forFew.add(b, small)
					}
					forMany.add(b, large)
				}
				cpuTimes := float64(forMany.cpu) / float64(forFew.cpu) * many / few
				outputTimes := float64(forMany.bytes) / float64(forFew.bytes) * many / few
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(forMany.cpu.Seconds()/float64(b.N), "cpu-s")
				b.ReportMetric(float64(forMany.bytes)/1e6/float64(b.N), "output-MB")
				b.ReportMetric(cpuTimes, "times-cpu")
				b.ReportMetric(outputTimes, "times-output")
				if cpuTimes > mostTimes || outputTimes > mostTimes {
					b.Errorf("want at most %d times the CPU and the output, got %.1f times (%v) and %.1f times", mostTimes, cpuTimes, forMany.cpu, outputTimes)
				}
			})
		}
	}
}

// A trial is a command on its files, and the texts that it must print.
type trial struct {
	run   func(*streams, time.Time) error
	wants []string
}

func (c scaledCommand) prepare(b *testing.B, s shape, count int) trial {
	b.Helper()
	dir := b.TempDir()
	save := func(name string, texts ...string) []string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(documents(texts...)), 0o644); err != nil {
			b.Fatal(err)
		}
		return []string{path}
	}
	input := InputFlags{Input: save("input.yaml", s.inputFor(count))}
	files := save("shape.yaml", s.resources(count, c.draws)...)

	t := trial{run: (&Plan{InputFlags: input, Files: files}).run}
	switch {
	case c.output != "":
		if s.listed != nil {
			var listed []string
			for i := range count {
				listed = append(listed, s.listed(i)...)
			}
			files = append(files, save("gcloud.yaml", listed...)...)
		}
		t.run = (&Audit{InputFlags: input, Output: c.output, Files: files}).run
	case c.isBeside:
		one := save("one.yaml", resource("Cluster", "new", "networkSelector: {}, privateClusterConfig: {enablePrivateNodes: true}", ""))
		t.run = (&Plan{InputFlags: input, Fleet: files, Files: one}).run
	}

	switch {
	case c.isBeside:
		t.wants = []string{"masterIpv4CidrBlock to 12."}
	case c.draws:
		t.wants = []string{"/28, from pools.master"}
	default:
		t.wants = []string{nth(12, 28, count-1).String()} // The last part's range shows that all were read.
	}
	if c.output == "html" {
		t.wants = append(t.wants, "<title>master 12.0.0.0/28")
	}
	if s.shows != nil {
		t.wants = append(t.wants, s.shows(count)[c.name])
	}
	return t
}

// A cost is what some trials took. Its bytes are those of standard output and standard error.
type cost struct {
	cpu   time.Duration
	bytes int
}

func (c *cost) add(b *testing.B, t trial) {
	b.Helper()
	var output strings.Builder
	runtime.GC() // A trial must not pay for the garbage of the one before.
	before := cpuUsed(b)
	err := t.run(&streams{out: &output, err: &output}, time.Now())
	c.cpu += cpuUsed(b) - before
	c.bytes += output.Len()
	if err != nil {
		b.Fatalf("%v after:\n%.1000s", err, &output)
	}
	for _, want := range t.wants {
		if !strings.Contains(output.String(), want) {
			b.Fatalf("want %q in:\n%.1000s", want, &output)
		}
	}
}

func cpuUsed(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
