package guides_test

import (
	"context"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"function-gke/internal/life"
	"function-gke/internal/plan"
	"function-gke/test/support/manifest"
)

// Argo CD reads the group and the kind from the end of such a key. It prefers it to any wildcard in resource.customizations.
const (
	compositeKey = "resource.customizations.health.platform.example.com_XCluster"
	claimKey     = "resource.customizations.health.platform.example.com_Cluster"
)

// argoSettings returns what the guide merges into Argo CD's ConfigMap.
func argoSettings(t *testing.T, guide page) map[string]string {
	t.Helper()
	var configMap struct{ Data map[string]string }
	unmarshal(t, guide.block(t, "yaml", "resource.customizations"), &configMap)
	return configMap.Data
}

func healthScript(t *testing.T, guide page) string {
	t.Helper()
	return argoSettings(t, guide)[compositeKey]
}

// A merge replaces each key whole, so any other key would overwrite a setting that the user has.
func TestHealthCheckSetsOnlyTheKeysOfItsKinds(t *testing.T) {
	settings := argoSettings(t, readPage(t, "argo-cd.md"))
	want := []string{claimKey, compositeKey}
	if got := slices.Sorted(maps.Keys(settings)); !slices.Equal(got, want) {
		t.Errorf("got the keys %q, want %q", got, want)
	}
	if settings[claimKey] != settings[compositeKey] {
		t.Error("the claim's check isn't the composite's")
	}
}

// health runs a script as Argo CD does by default: for a second at most, with
// the resource in obj, and without the string and math libraries.
func health(t *testing.T, script string, object map[string]any) (status, message string) {
	t.Helper()
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	for _, open := range []lua.LGFunction{lua.OpenPackage, lua.OpenBase, lua.OpenTable} {
		state.Push(state.NewFunction(open))
		state.Call(0, 0)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	state.SetContext(ctx)
	state.SetGlobal("obj", toLua(state, object))
	if err := state.DoString(script); err != nil {
		t.Fatal(err)
	}
	result, ok := state.Get(-1).(*lua.LTable)
	if !ok {
		t.Fatalf("the script returned %v, want a table", state.Get(-1))
	}
	return lua.LVAsString(result.RawGetString("status")), lua.LVAsString(result.RawGetString("message"))
}

func toLua(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			table.RawSetString(key, toLua(state, item))
		}
		return table
	case []any:
		for _, item := range value {
			table.Append(toLua(state, item))
		}
		return table
	case string:
		return lua.LString(value)
	case int64:
		return lua.LNumber(value)
	case bool:
		return lua.LBool(value)
	}
	return lua.LNil
}

// withConditions returns a healthy composite, but for the conditions given as
// "Type Status Reason". A type alone is left out. Each message is its condition's type.
func withConditions(changes ...string) map[string]any {
	healthy := []string{"Synced True ReconcileSuccess", "Ready True Available", plan.ConditionType + " True Allocated", plan.SpecConditionType + " True Accepted"}
	var conditions []any
	seen := map[string]bool{}
	for _, condition := range slices.Concat(changes, healthy) {
		parts := strings.Fields(condition)
		if !seen[parts[0]] && len(parts) == 3 {
			conditions = append(conditions, map[string]any{"type": parts[0], "status": parts[1], "reason": parts[2], "message": parts[0], "observedGeneration": int64(2)})
		}
		seen[parts[0]] = true
	}
	return map[string]any{"metadata": map[string]any{"generation": int64(2)}, "status": map[string]any{"conditions": conditions}}
}

// conditionReasons lists the reasons that the function declares for its conditions.
func conditionReasons(t *testing.T) []string {
	t.Helper()
	sources, _ := filepath.Glob(filepath.Join(root, "internal/life/*.go"))
	var reasons []string
	for _, source := range sources {
		for _, match := range regexp.MustCompile(`\bReason += "(\w+)"`).FindAllStringSubmatch(read(t, source), -1) {
			// Only events have this one.
			if match[1] != string(life.ReasonPatched) {
				reasons = append(reasons, match[1])
			}
		}
	}
	if !slices.Contains(reasons, string(life.ReasonAllocated)) {
		t.Fatalf("found only the reasons %q", reasons)
	}
	return reasons
}

func TestEveryReasonHasTheHealthShown(t *testing.T) {
	guide := readPage(t, "argo-cd.md")
	script, rows := healthScript(t, guide), guide.table(t, "The claim or composite")
	for _, reason := range conditionReasons(t) {
		t.Run(reason, func(t *testing.T) {
			row := slices.IndexFunc(rows, func(row []string) bool { return strings.Contains(row[0], "`"+reason+"`") })
			if row < 0 {
				t.Fatal("the page's table lacks this reason")
			}
			condition, wantMessage := plan.ConditionType+" False ", plan.ConditionType
			switch life.Reason(reason) {
			case life.ReasonAllocated, life.ReasonNothingToAllocate:
				condition = plan.ConditionType + " True "
			case life.ReasonAccepted:
				condition = plan.SpecConditionType + " True "
			case life.ReasonNeedsAttention:
				condition, wantMessage = plan.SpecConditionType+" False ", plan.SpecConditionType
			}
			if status, message := health(t, script, withConditions(condition+reason)); status != rows[row][1] || message != wantMessage {
				t.Errorf("got %s with the message of %q, want %s with that of %q", status, message, rows[row][1], wantMessage)
			}
		})
	}
}

func TestHealthKeepsReadyAndSynced(t *testing.T) {
	script := healthScript(t, readPage(t, "argo-cd.md"))
	const failing, creating = "Synced False ReconcileError", "Ready False Creating"
	edited := withConditions("RangesAllocated False RangeConflict")
	edited["metadata"] = map[string]any{"generation": int64(3)}

	cases := map[string]struct {
		object          map[string]any
		status, message string
	}{
		"NoStatus":               {map[string]any{}, "Progressing", ""},
		"NoConditions":           {map[string]any{"status": map[string]any{}}, "Progressing", ""},
		"NotReady":               {withConditions(creating), "Progressing", "Ready"},
		"NotSynced":              {withConditions(failing), "Degraded", "Synced"},
		"Paused":                 {withConditions("Synced False ReconcilePaused"), "Suspended", "Synced"},
		"JustEdited":             {edited, "Progressing", "Crossplane has yet to see this change"},
		"FatalRefusal":           {withConditions(failing, "Ready", "RangesAllocated False PoolExhausted"), "Degraded", "RangesAllocated"},
		"UnwritableProposal":     {withConditions(failing, creating, "RangesAllocated False Proposed"), "Degraded", "Synced"},
		"EarlierStepFailed":      {withConditions(failing, "RangesAllocated Unknown FatalError"), "Degraded", "Synced"},
		"EarlierStepOfAClaim":    {withConditions("RangesAllocated Unknown FatalError"), "Degraded", "RangesAllocated"},
		"WarningWhileCreating":   {withConditions(creating, "SpecAccepted False NeedsAttention"), "Progressing", "Ready"},
		"WithoutTheStep":         {withConditions("RangesAllocated", "SpecAccepted"), "Healthy", ""},
		"NotReadyWithoutTheStep": {withConditions(creating, "RangesAllocated", "SpecAccepted"), "Progressing", "Ready"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if status, message := health(t, script, tc.object); status != tc.status || message != tc.message {
				t.Errorf("got %s %q, want %s %q", status, message, tc.status, tc.message)
			}
		})
	}
}

func TestWarningsCanBeHealthy(t *testing.T) {
	script := replace(t, healthScript(t, readPage(t, "argo-cd.md")), `onWarning = "Degraded"`, `onWarning = "Healthy"`)
	if status, message := health(t, script, withConditions("SpecAccepted False NeedsAttention")); status != "Healthy" || message != "SpecAccepted" {
		t.Errorf("got %s %q, want Healthy with the warning", status, message)
	}
}

// These composites have their conditions from Crossplane itself.
func TestHealthOfRenderedComposites(t *testing.T) {
	script := healthScript(t, readPage(t, "argo-cd.md"))
	for name, want := range map[string]string{"first.yaml": "172.16.", "second.yaml": "Unready resources"} {
		composite := manifest.Read(t, filepath.Join(root, "example/expected", name))[0]
		if status, message := health(t, script, composite.Object); status != "Progressing" || !strings.Contains(message, want) {
			t.Errorf("%s: got %s %q, want Progressing with %q", name, status, message, want)
		}
	}
}
