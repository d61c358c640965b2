// Package input reads the function's input, whose types are in input/v1beta1.
package input

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"function-gke/input/v1beta1"
	"function-gke/internal/words"
)

const (
	// An input with thousands of mistakes still has to fit in a condition.
	maxErrorsShown = 10
	maxErrorLength = 400
)

// Parse reads an input from JSON, fills in the defaults and validates it. No data is the default input, and the environment may be nil.
// Crossplane never runs an input's CRD, so the error is the user's only guide: it has the path and value of each mistake.
func Parse(data []byte, environment map[string]any) (*v1beta1.Input, error) {
	in, _, err := ParseWithOrigins(data, environment)
	return in, err
}

// ParseWithOrigins is Parse for a caller that will speak of the input's fields, and so must know which are in the environment.
func ParseWithOrigins(data []byte, environment map[string]any) (*v1beta1.Input, Origins, error) {
	var document any
	if len(data) > 0 {
		if err := json.Unmarshal(data, &document); err != nil {
			return nil, nil, fmt.Errorf("cannot read the input: %w", err)
		}
	}
	if errs := checkShape(nil, document, reflect.TypeFor[v1beta1.Input]()); len(errs) > 0 {
		return nil, nil, join(errs)
	}
	fields, _ := document.(map[string]any)
	sources, errs := addEnvironment(fields, environment)
	if len(errs) > 0 {
		return nil, nil, join(errs)
	}

	// Encoding again turns 22.0 into 22.
	in := &v1beta1.Input{}
	normal, err := json.Marshal(fields)
	if err == nil {
		err = json.Unmarshal(normal, in)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the input: %w", err)
	}
	setDefaults(in)
	if errs := validate(in, sources); len(errs) > 0 {
		return nil, nil, join(errs)
	}
	return in, sources, nil
}

func setDefaults(in *v1beta1.Input) {
	in.APIVersion = cmp.Or(in.APIVersion, v1beta1.APIVersion)
	in.Kind = cmp.Or(in.Kind, v1beta1.Kind)
	in.Imports = cmp.Or(in.Imports, v1beta1.ImportModeGuard)
	in.Reservation = cmp.Or(in.Reservation, v1beta1.ReservationConfirmed)
	in.Fleet.Scope = cmp.Or(in.Fleet.Scope, v1beta1.ScopeNetwork)
	in.Fleet.Discovery = cmp.Or(in.Fleet.Discovery, v1beta1.DiscoveryInstalled)
	in.Zones.Policy = cmp.Or(in.Zones.Policy, v1beta1.ZonePolicyAll)
	in.Autopilot = cmp.Or(in.Autopilot, v1beta1.RuleModeFix)
	in.PodRange = cmp.Or(in.PodRange, v1beta1.RuleModeFix)
	in.Checks.Mode = cmp.Or(in.Checks.Mode, v1beta1.CheckModeFix)
	in.DefaultComputeClass = cmp.Or(in.DefaultComputeClass, v1beta1.ComputeClassModeKeep)
	setPoolDefaults(OwnPools(in))
	for _, network := range in.Networks {
		setPoolDefaults(network.Pools)
	}
}

func join(errs field.ErrorList) error {
	lines := make([]string, len(errs))
	for i, err := range errs {
		// A key in the path may be of any length. The end stays, as it says what to do.
		if lines[i] = err.Error(); len(lines[i]) > maxErrorLength {
			lines[i] = lines[i][:maxErrorLength/2] + "..." + lines[i][len(lines[i])-maxErrorLength/2:]
		}
	}
	return errors.New(words.Line(strings.ToValidUTF8(words.List(lines, maxErrorsShown, "; "), "")))
}
