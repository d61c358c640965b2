package oracle

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"function-gke/internal/input"
	old "function-gke/test/oracle/old/v1beta1"
)

func TestInputsAreReadAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	parts := []string{
		`"reserved": ["10.0.0.0/8", "x"]|"reserved": ["10.0.0.0/8"]`, `"statusField": "status.crossplane"|"statusField": "spec.a"|"statusField": "status.a"`,
		`"gcp": {"project": "A"}|"gcp": {"project": "a"}`, `"checks": {"mode": "x", "ignore": ["nam", "name"]}|"checks": {"ignore": ["name"]}`, `"imports": "x"|"imports": "Ignore"`,
		`"zones": {"policy": "x", "exclude": ["a", "us-east1-b"], "catalog": {"r1": ["r1-a", "x"], "r1-a": [], "r2": []}}|"zones": {"catalog": {"r1": ["r1-a"]}}`,
		`"fleet": {"scope": "x", "discovery": "y", "peered": [["a", "B"]], "kinds": [{"kind": "X"}, {"apiVersion": "container.gcp.upbound.io/v9", "kind": "Cluster"}], "matchLabels": {"a b": "c", "d": "e f"}}|"fleet": {"peered": [["a"]]}`,
		`"pools": {"pods": {"cidrs": ["172.16.0.0/12"], "rangeNames": ["a.*", "b"]}, "nodes": {"rangeNames": ["a"]}}|"pools": {"pods": {"cidrs": ["10.0.0.0/9"]}}`,
		`"networks": [{"name": "a", "reserved": ["y"]}, {"name": "a"}, {"name": "B"}]|"networks": [{"name": "a", "pools": {"master": {}}}]`,
	}
	for range 5000 {
		var fields []string
		for _, part := range parts {
			if choices := strings.Split(part, "|"); random.IntN(4) == 0 {
				fields = append(fields, choices[random.IntN(len(choices))])
			}
		}
		data := []byte("{" + strings.Join(fields, ",") + "}")
		want, wantErr := old.Parse(data)
		got, err := input.Parse(data, nil)
		wantJSON, _ := json.Marshal(want)
		gotJSON, _ := json.Marshal(got)
		if fmt.Sprint(wantErr) != fmt.Sprint(err) || string(wantJSON) != string(gotJSON) {
			t.Fatalf("%s:\nold: %s %v\nnew: %s %v", data, wantJSON, wantErr, gotJSON, err)
		}
	}
}
