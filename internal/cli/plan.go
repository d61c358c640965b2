package cli

import (
	"slices"
	"strings"
	"time"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/plan"
)

// Plan is the plan command.
type Plan struct {
	Input    string   `placeholder:"FILE" help:"The function's Input, or a Composition that has it."`
	Fleet    []string `placeholder:"FILE" sep:"none" help:"Resources whose ranges are taken, from kubectl or gcloud. May be repeated."`
	Observed []string `placeholder:"FILE" sep:"none" help:"The planned resources as they exist. They keep their ranges and zones. May be repeated."`
	Files    []string `arg:"" name:"file" help:"Resources to complete. A file, a folder, or - for standard input."`
}

// Run exits 1 on a refusal.
func (c *Plan) Run() error {
	return withExitCode(c.run(standardStreams(), time.Now()))
}

func (c *Plan) run(s streams, now time.Time) error {
	files := newReader(s)
	input, err := files.readInput(c.Input)
	if err != nil {
		return err
	}
	// Nothing would be there to lift a pause.
	input.Reservation = v1beta1.ReservationImmediate

	planned, err := files.readBatch(c.Files)
	if err != nil {
		return err
	}
	observed, err := files.readFleet(c.Observed, planned.mayHave)
	if err != nil {
		return err
	}
	others, err := files.readFleet(c.Fleet, planned.mayHave)
	if err != nil {
		return err
	}
	existing, err := planned.match(s, observed, others)
	if err != nil {
		return err
	}

	request := plan.Request{Input: input, Now: now, Fleet: func([]fleet.Query) ([]map[string]any, bool) { return existing, true }}
	request.Desired, request.Observed = planned.objects()
	result := plan.Run(request)
	if err := explain(s, planned, result); err != nil {
		return err
	}

	text, err := completed(planned, result)
	if err != nil {
		return err
	}
	return s.print(text)
}

// completed returns every document in its order. Nothing is printed until all
// are ready, as the output may go straight to kubectl apply.
func completed(planned *batch, result plan.Result) (string, error) {
	texts := make([]string, len(planned.items))
	for i, item := range planned.items {
		document := item.document
		if resource, known := gke.View(result.Resources[item.key].Object); known {
			keepChosen(resource, item.authored)
			keepVersion(resource, item.authored)
			document = document.With(resource.Object())
		}
		text, err := document.YAML()
		if err != nil {
			return "", err
		}
		texts[i] = string(text)
	}
	return strings.Join(texts, "---\n"), nil
}

// keepChosen keeps an earlier plan's record of what it chose. To this plan those
// values are the author's own, and it would erase the record.
func keepChosen(resource, authored *gke.Resource) {
	paths := []string{resource.Kind.PathOf(gke.Zones)}
	for _, slot := range resource.Slots() {
		paths = append(paths, resource.SlotPath(slot))
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return path == "" || !authored.WasChosen(path) && !resource.WasChosen(path)
	})
	if slices.ContainsFunc(paths, authored.WasChosen) {
		resource.SetChosen(paths)
	}
}

// keepVersion takes back the version that guards a write to a proposal. kubectl
// would record it as applied, and fail the next apply that leaves it out.
func keepVersion(resource, authored *gke.Resource) {
	if metadata, _ := resource.Object()["metadata"].(map[string]any); resource.ResourceVersion != authored.ResourceVersion {
		delete(metadata, "resourceVersion")
		resource.RequireVersion(authored.ResourceVersion)
	}
}
