//go:build release

package guides_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"function-gke/test/support/checkout"
)

func TestAddToAComposition(t *testing.T) {
	guide := readPage(t, "add-to-a-composition.md")
	converted := convert(t, guide)
	withoutCIDRs := applyDiff(t, converted, guide.block(t, "diff", "ipCidrRange"))
	step := guide.block(t, "yaml", "step: gke")
	finished := appendSteps(t, withoutCIDRs, step)
	functions := read(t, "testdata/existing/functions.yaml")

	twoComposites := func(composition string) files {
		return files{
			"functions.yaml": functions, "environment.yaml": "", "compositions/cluster.yaml": composition,
			"steps/first.yaml": composite("first"), "steps/second.yaml": composite("second"),
		}
	}
	oneComposite := func(composition string) files {
		return files{"functions.yaml": functions, "composition.yaml": composition, "xr.yaml": composite("first")}
	}

	t.Run("NewCompositesGetTheRangesShown", func(t *testing.T) {
		outputs := mustRender(t, twoComposites(finished))
		var got [][]string
		for _, name := range []string{"first", "second"} {
			outputs[name].wantReason(t, "Allocated")
			got = append(got, append([]string{name}, outputs[name].subnetRanges(t)...))
		}
		if diff := cmp.Diff(guide.table(t, "Composite"), got); diff != "" {
			t.Errorf("-shown +rendered:\n%s", diff)
		}
	})

	t.Run("ARunningSubnetworkKeepsItsRanges", func(t *testing.T) {
		before := mustRender(t, oneComposite(converted))["first"].resource(t, "Subnetwork")
		before.SetFinalizers([]string{"finalizer.managedresource.crossplane.io"})
		example := oneComposite(finished)
		example["observed.yaml"] = marshal(t, before)

		after := mustRender(t, example)["first"]
		if diff := cmp.Diff([]string{"10.2.0.0/16", "10.200.0.0/16", "10.201.0.0/16"}, after.subnetRanges(t)); diff != "" {
			t.Errorf("-before +after:\n%s", diff)
		}
		if after.isPaused(t, "Subnetwork") {
			t.Error("the Subnetwork was paused")
		}
	})

	t.Run("ACIDRThatStaysRefusesTheSecondComposite", func(t *testing.T) {
		_, err := render(t, twoComposites(appendSteps(t, converted, step)))
		if err == nil || !strings.Contains(err.Error(), "==> first") || !regexp.MustCompile(`fatal.*10\.2\.0\.0/16`).MatchString(err.Error()) {
			t.Errorf("want the first rendered and the second's pin refused, got %v", err)
		}
	})

	// This is all that the step would be given, were it after a sequencer.
	t.Run("ASubnetworkWithoutItsClusterIsRefused", func(t *testing.T) {
		alone := editPipeline(t, finished, func(steps []any) []any {
			input := steps[0].(map[string]any)["input"].(map[string]any)
			input["resources"] = input["resources"].([]any)[:1]
			return steps
		})
		_, err := render(t, oneComposite(alone))
		if err == nil || !regexp.MustCompile(`fatal.*gke-pods`).MatchString(err.Error()) {
			t.Errorf("want gke-pods refused, got %v", err)
		}
	})
}

func composite(name string) string {
	return "---\n{apiVersion: platform.example.com/v1alpha1, kind: XCluster, metadata: {name: " + name + "}, spec: {region: europe-west1}}"
}

// convert runs the guide's command with the CLI that it names.
func convert(t *testing.T, guide page) string {
	t.Helper()
	bin := t.TempDir()
	if err := os.Symlink(checkout.Tool(t, "crank-1.20"), filepath.Join(bin, "crossplane")); err != nil {
		t.Fatal(err)
	}
	dir := files{"old.yaml": read(t, "testdata/existing/old.yaml")}.write(t)
	if output, err := shell(t, bin, dir, guide.block(t, "sh", "convert")); err != nil {
		t.Fatalf("cannot convert: %v\n%s", err, output)
	}
	return read(t, dir, "composition.yaml")
}

// applyDiff applies one hunk, which is shown without the indentation of its first line.
func applyDiff(t *testing.T, text, diff string) string {
	t.Helper()
	first, _, _ := strings.Cut(diff[1:], "\n")
	indent := regexp.MustCompile(`(?m)^( *)` + regexp.QuoteMeta(first)).FindStringSubmatch(text)
	if indent == nil {
		t.Fatalf("no line has %q in:\n%s", first, text)
	}
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += indent[1] + line[1:]
		}
		if line[0] != '-' {
			after += indent[1] + line[1:]
		}
	}
	return replace(t, text, before, after)
}

func appendSteps(t *testing.T, composition, steps string) string {
	t.Helper()
	var added []any
	unmarshal(t, steps, &added)
	return editPipeline(t, composition, func(steps []any) []any { return slices.Concat(steps, added) })
}

func editPipeline(t *testing.T, composition string, edit func(steps []any) []any) string {
	t.Helper()
	var object map[string]any
	unmarshal(t, composition, &object)
	spec := object["spec"].(map[string]any)
	spec["pipeline"] = edit(spec["pipeline"].([]any))
	return marshal(t, object)
}

func marshal(t *testing.T, value any) string {
	t.Helper()
	data, err := yaml.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
