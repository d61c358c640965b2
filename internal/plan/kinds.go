package plan

import (
	"fmt"
	"slices"
	"strings"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
)

// findUnserved has a refusal for each kind that the composite or its input names, and that isn't installed.
func (p *Planner) findUnserved() (refusals []Event) {
	refuse := func(k v1beta1.FleetKind, reason life.Reason, subject, remedy string) {
		if p.installed.Lacks(k) {
			text := fmt.Sprintf("the kind %s of %s isn't installed; install or activate it, or %s", k.Kind, k.APIVersion, remedy)
			refusals = append(refusals, Event{Warning: true, Reason: reason, Subject: subject, Text: text})
		}
	}
	for _, k := range p.Input.Fleet.Kinds {
		refuse(k, life.ReasonInvalidInput, "fleet.kinds", "take it off that list")
	}
	for _, d := range p.drafts {
		refuse(v1beta1.FleetKind{APIVersion: d.Spec.APIVersion, Kind: d.Spec.Kind.Name}, life.ReasonInvalidResource, d.String(), "correct its API group")
	}
	return refusals
}

// refuseKinds stops the whole composite, as Crossplane would fail to read or to apply such a kind.
func (p *Planner) refuseKinds(refusals []Event) Result {
	return Result{
		Fatal: true, Resources: p.Hold().Resources, Events: refusals, Refused: each(refusals, func(e Event) life.Reason { return e.Reason }),
		Condition: Condition{Reason: refusals[0].Reason, Message: strings.Join(each(refusals, Event.String), ". ")},
	}
}

// describeUnread names the kinds that a read of the fleet leaves out. It is said even when nothing is read,
// or it would be gone one reconcile after the ranges are bound.
func (p *Planner) describeUnread() []string {
	unread, cause, remedy := p.findUnwatched(), "The role for --watch is too narrow", "; apply deploy/watch.yaml of this release"
	if p.CannotDiscover {
		unread, cause = p.findUndiscovered(), "Crossplane before 2.2 can't tell which kinds are installed"
		remedy = ", or other API groups' kinds; list those that you have in fleet.kinds, and set fleet.discovery: None to end this note"
	}
	if len(unread) == 0 {
		return nil
	}
	return []string{cause + ", so the function doesn't read " + nameKinds(unread) + remedy}
}

// describeEmptyFleet is for render alone. It reads a List as one resource of an unknown kind, and every range then looks free.
func (p *Planner) describeEmptyFleet() []string {
	if !p.IsRendered || !p.hasFleet || slices.ContainsFunc(p.ledger.Holders(), isAnothers) {
		return nil
	}
	return []string{"The fleet of this render is empty, so every range looks free; if you gave -e a List, split it into one YAML document for each resource"}
}

// isAnothers reports whether the fleet shows a resource that the composite doesn't observe.
func isAnothers(h *fleet.Holder) bool {
	has := func(source fleet.Source) bool {
		return slices.ContainsFunc(h.Records(), func(r *fleet.Record) bool { return r.Source == source })
	}
	return has(fleet.Required) && !has(fleet.Observed)
}

// findUnwatched has the kinds that the composite would read if the watch had them.
func (p *Planner) findUnwatched() []*gke.Kind {
	if p.Input.Fleet.Discovery != v1beta1.DiscoveryNone {
		return p.Unwatched
	}
	selection := p.selection(fleet.Installed{})
	return slices.DeleteFunc(slices.Clone(p.Unwatched), func(kind *gke.Kind) bool { return selection[kind] == nil })
}

// findUndiscovered has the kinds of the composite's own providers that an older Crossplane isn't asked for.
func (p *Planner) findUndiscovered() (kinds []*gke.Kind) {
	if p.Input.Fleet.Discovery == v1beta1.DiscoveryNone {
		return nil
	}
	selection := p.selection(fleet.Installed{})
	for _, kind := range gke.Kinds {
		isOwnProvider := slices.ContainsFunc(p.drafts, func(d *draft) bool { return d.Spec.Kind.Family == kind.Family })
		if isOwnProvider && selection[kind] == nil {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// nameKinds names a kind once for all its scopes. Where a provider has two kinds of one name, it adds the start of the API group.
func nameKinds(kinds []*gke.Kind) string {
	var names []string
	for _, kind := range kinds {
		name := kind.Name
		if slices.ContainsFunc(gke.Kinds, func(other *gke.Kind) bool { return other != kind && other.Family == kind.Family && other.Name == name }) {
			name += " (" + strings.TrimSuffix(kind.Group, "."+kind.Family.Suffix) + ")"
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}
