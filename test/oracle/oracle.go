// Package oracle compares each run of the planner with the planner that it replaces, which is
// frozen in the folder old. Only tests import it, and it goes once the two agree.
package oracle

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime"

	"function-gke/internal/audit"
	"function-gke/internal/fleet"
	"function-gke/internal/life"
	"function-gke/internal/plan"
	oldaudit "function-gke/test/oracle/old/audit"
	oldfleet "function-gke/test/oracle/old/fleet"
	oldgke "function-gke/test/oracle/old/gke"
	oldplan "function-gke/test/oracle/old/plan"
)

var (
	runs, differences, emptied, renamed atomic.Int64
	printing                            sync.Mutex
)

var bareNetwork = regexp.MustCompile(`^[^@/]*/|@.*`)

var nullField = regexp.MustCompile(`"f:[^"]*":null`)

// Verdict prints how many runs were compared, and ends the process if any differed.
func Verdict() {
	fmt.Printf("oracle: %d runs compared, %d differ, %d had an empty metadata, %d labels named a network otherwise\n", runs.Load(), differences.Load(), emptied.Load(), renamed.Load())
	if differences.Load() > 0 {
		os.Exit(1)
	}
}

// A tape has the questions of one run, and their answers.
type tape struct {
	asked   []string
	answers map[string]any
}

func (t *tape) note(answer any, question ...any) {
	t.asked = append(t.asked, fmt.Sprint(question...))
	t.answers[fmt.Sprint(question...)] = answer
}

type fetched[T any] struct {
	value T
	ok    bool
}

type project struct {
	name string
	err  error
}

type recorder struct {
	*tape
	fleet  Fleet
	gcp    GCP
	rivals Rivals
}

// Fleet, GCP and Rivals repeat package function's, whose tests import this one.
type (
	Fleet interface {
		Installed() (fleet.Installed, bool)
		Versions([]fleet.Query) (map[string]string, bool)
		Read([]fleet.Query) (*fleet.Ledger, bool)
	}
	// GCP is function.GCP.
	GCP interface {
		Project() (string, error)
		Read(projects []string) []plan.Listing
	}
	// Rivals is function.Rivals.
	Rivals interface {
		Picks() []plan.Pick
		Keep(own, seen []plan.Pick) bool
	}
)

func (r recorder) Installed() (fleet.Installed, bool) {
	installed, ok := r.fleet.Installed()
	r.note(fetched[fleet.Installed]{installed, ok}, "installed")
	return installed, ok
}

func (r recorder) Versions(queries []fleet.Query) (map[string]string, bool) {
	versions, ok := r.fleet.Versions(queries)
	r.note(fetched[map[string]string]{versions, ok}, "versions", queries)
	return versions, ok
}

func (r recorder) Read(queries []fleet.Query) (*fleet.Ledger, bool) {
	ledger, ok := r.fleet.Read(queries)
	r.note(fetched[*fleet.Ledger]{ledger, ok}, "read", queries)
	return ledger, ok
}

func (r recorder) Picks() []plan.Pick { return r.rivals.Picks() }

func (r recorder) Keep(own, seen []plan.Pick) bool {
	r.answers["picks"], r.answers["own"] = seen, spellPicks(own)
	return r.rivals.Keep(own, seen)
}

type gcpRecorder struct{ recorder }

func (r gcpRecorder) Project() (string, error) {
	name, err := r.gcp.Project()
	r.answers["project"] = project{name, err}
	return name, err
}

func (r gcpRecorder) Read(projects []string) []plan.Listing {
	listings := r.gcp.Read(projects)
	r.note(listings, "gcp", projects)
	return listings
}

// A player gives the old planner the answers that the new one got.
type player struct {
	*tape
	answers map[string]any
	records map[*fleet.Record]*oldfleet.Record
}

func (p player) answer(question ...any) any {
	p.note(nil, question...)
	return p.answers[fmt.Sprint(question...)]
}

func (p player) Installed() (installed oldfleet.Installed, ok bool) {
	got, _ := p.answer("installed").(fetched[fleet.Installed])
	convert(got.value, &installed)
	return installed, got.ok
}

func (p player) Versions(queries []oldfleet.Query) (map[string]string, bool) {
	got, _ := p.answer("versions", queries).(fetched[map[string]string])
	return got.value, got.ok
}

func (p player) Read(queries []oldfleet.Query) (*oldfleet.Ledger, bool) {
	got, _ := p.answer("read", queries).(fetched[*fleet.Ledger])
	if !got.ok {
		return nil, false
	}
	return oldfleet.New(p.all(recordsIn(got.value))...), true
}

func (p player) Draw(draw func([]oldplan.Pick) []oldplan.Pick) {
	picks, _ := p.answers["picks"].([]plan.Pick)
	var others []oldplan.Pick
	for _, pick := range picks {
		others = append(others, oldplan.Pick{Network: oldNetwork(pick.Network), Prefix: pick.Prefix})
	}
	var own []string
	for _, pick := range draw(others) {
		own = append(own, fmt.Sprint(pick.Network.InGCP(), pick.Prefix))
	}
	p.tape.answers["own"] = own
}

func spellPicks(picks []plan.Pick) (spelled []string) {
	for _, pick := range picks {
		spelled = append(spelled, fmt.Sprint(pick.Network.InGCP(), pick.Prefix))
	}
	return spelled
}

type gcpPlayer struct{ player }

func (p gcpPlayer) Project() (string, error) {
	got, isAsked := p.answers["project"].(project)
	if !isAsked {
		return "", errors.New("only the old planner asked for the project")
	}
	return got.name, got.err
}

func (p gcpPlayer) Read(projects []string) []oldplan.Listing {
	got, _ := p.answer("gcp", projects).([]plan.Listing)
	listings := make([]oldplan.Listing, len(projects))
	for i, listing := range got {
		listings[i] = oldplan.Listing{Records: p.all(listing.Records), Failure: listing.Failure}
	}
	return listings
}

func recordsIn(ledger *fleet.Ledger) (records []*fleet.Record) {
	for _, holder := range ledger.With().Holders() {
		records = append(records, holder.Records()...)
	}
	return records
}

func (p player) all(records []*fleet.Record) (converted []*oldfleet.Record) {
	for _, r := range records {
		converted = append(converted, p.record(r))
	}
	return converted
}

func (p player) record(r *fleet.Record) *oldfleet.Record {
	if r != nil && p.records[r] == nil {
		resource, isKnown := oldgke.View(r.Object())
		if !isKnown {
			resource = oldgke.NewListed(oldgke.Role(r.Kind.Role), r.Name, r.ExternalName())
			for key, value := range r.Object() {
				resource.Object()[key] = value
			}
		}
		p.records[r] = oldfleet.NewRecord(oldfleet.Source(r.Source), resource)
	}
	return p.records[r]
}

func convert(from, to any) {
	encoded, err := json.Marshal(from)
	if err = errors.Join(err, json.Unmarshal(encoded, to)); err != nil {
		panic(err)
	}
}

// Run runs the new planner, and then the old one on the same answers.
func Run(req plan.Request, from Fleet, gcp GCP, rivals Rivals, run func(Fleet, GCP, Rivals) plan.Result) plan.Result {
	recorded := recorder{&tape{answers: map[string]any{}}, from, gcp, rivals}
	played := player{&tape{answers: map[string]any{}}, recorded.answers, map[*fleet.Record]*oldfleet.Record{}}
	old := oldplan.Request{Fleet: played, CannotDiscover: req.CannotDiscover, Now: req.Now, Observed: played.all(req.Observed)}
	old.Standalone = req.Caller == life.Kubectl
	convert(req.Input, &old.Input)
	convert(req.Composite, &old.Composite)
	convert(req.Condition, &old.Composite.Condition)
	old.Composite.ConditionSince, old.Composite.HasRefs = req.ConditionSince, req.Composite.HadResources
	for _, r := range req.Resources {
		desired, _ := oldgke.View(runtime.DeepCopyJSON(r.Desired.Object()))
		old.Resources = append(old.Resources, oldplan.Resource{Name: r.Name, Desired: desired, Live: played.record(r.Live), InGCP: played.record(r.InGCP)})
	}
	if req.ReadsGCP {
		gcp, old.GCP = gcpRecorder{recorded}, gcpPlayer{played}
	}
	if rivals != nil {
		rivals, old.Rivals = recorded, played
	}

	result := run(recorded, gcp, rivals)
	oldResult := oldplan.Run(old)
	// The old planner could leave an empty metadata behind, or drop empty annotations, by writing an annotation and then removing it.
	for i, c := range oldResult.Resources {
		if now := result.Resources[i]; !reflect.DeepEqual(c.Object(), now.Object()) && reflect.DeepEqual(withoutEmpty(c.Object()), withoutEmpty(now.Object())) {
			clear(c.Object())
			maps.Copy(c.Object(), now.Object())
			oldResult.Resources[i].Changed = now.Changed
			emptied.Add(1)
		}
	}
	// The old planner could name a network otherwise than the audit does: with its project in place of its provider config, or the reverse.
	rename := func(old *string, now string) {
		if *old != now && strings.Contains(*old+now, "@") && bareNetwork.ReplaceAllString(*old, "") == bareNetwork.ReplaceAllString(now, "") {
			*old = now
			renamed.Add(1)
		}
	}
	for i := range min(len(oldResult.PoolUse), len(result.PoolUse)) {
		rename(&oldResult.PoolUse[i].Network, result.PoolUse[i].Network)
	}
	for i := range min(len(oldResult.Allocated), len(result.Allocated)) {
		rename(&oldResult.Allocated[i].Network, result.Allocated[i].Network)
	}
	got := map[string]any{"result": plain(reflect.ValueOf(result)), "asked": recorded.asked, "picks": recorded.answers["own"]}
	want := map[string]any{"result": plain(reflect.ValueOf(oldResult)), "asked": played.asked, "picks": played.tape.answers["own"]}
	for i, r := range req.Resources {
		got["desired "+r.Name], want["desired "+r.Name] = r.Desired.Object(), old.Resources[i].Desired.Object()
	}
	for r := range played.records {
		// No API server stores such a field set, and the library reads its null as a field that is owned whole.
		if managers, _ := json.Marshal(r.Object()["metadata"]); nullField.Match(managers) {
			return result
		}
	}
	compare(want, got, func() any { return describe(req, played) })
	return result
}

// Audit compares the two audits of some files, as the audit runs the rules too.
func Audit(req audit.Request) {
	played := player{records: map[*fleet.Record]*oldfleet.Record{}}
	old := oldaudit.Request{Ledger: oldfleet.New(played.all(recordsIn(req.Ledger))...), Now: req.Now}
	convert(req.Input, &old.Input)
	var got, want any
	report, _ := audit.Run(req)
	oldReport, _ := oldaudit.Run(old)
	convert(report, &got)
	convert(oldReport, &want)
	compare(want, got, func() any { return describe(plan.Request{Request: life.Request{Input: req.Input}}, played) })
}

func compare(want, got any, describe func() any) {
	runs.Add(1)
	if reflect.DeepEqual(want, got) {
		return
	}
	printing.Lock()
	defer printing.Unlock()
	if differences.Add(1) <= 200 {
		described, _ := json.Marshal(describe())
		fmt.Printf("oracle: DIFFERENCE (-old +new)\n%s\nREQUEST %s\n", cmp.Diff(want, got), described)
	}
}

func describe(req plan.Request, played player) any {
	described := map[string]any{"input": req.Input, "composite": req.Composite, "caller": req.Caller}
	for _, r := range req.Resources {
		described["desired "+r.Name] = r.Desired.Object()
	}
	for r := range played.records {
		described[fmt.Sprint("source ", r.Source, " ", r)] = r.Object()
	}
	return described
}

// plain turns either planner's result into maps and lists. An empty list equals none.
func plain(v reflect.Value) any {
	switch name := v.Type().String(); {
	case name == "*gke.Resource":
		return v.MethodByName("Object").Call(nil)[0].Interface()
	case name == "fleet.Network":
		return fmt.Sprint(v.MethodByName("InGCP").Call(nil)[0])
	case name == "netip.Prefix":
		return fmt.Sprint(v)
	case v.Kind() == reflect.Pointer && !v.IsNil():
		return plain(v.Elem())
	case v.Kind() == reflect.Slice:
		var items []any
		for i := range v.Len() {
			items = append(items, plain(v.Index(i)))
		}
		return items
	case v.Kind() == reflect.Struct:
		fields := map[string]any{}
		for field, value := range v.Fields() {
			if !slices.Contains([]string{"Picks"}, field.Name) {
				fields[field.Name] = plain(value)
			}
		}
		return fields
	}
	return fmt.Sprint(v)
}

func withoutEmpty(object map[string]any) map[string]any {
	object = runtime.DeepCopyJSON(object)
	metadata, _ := object["metadata"].(map[string]any)
	if annotations, _ := metadata["annotations"].(map[string]any); len(annotations) == 0 {
		delete(metadata, "annotations")
	}
	if len(metadata) == 0 {
		delete(object, "metadata")
	}
	return object
}
