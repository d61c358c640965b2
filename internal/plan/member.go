package plan

import (
	"cmp"
	"fmt"
	"maps"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

// A member is one desired resource of a known kind, on its way through a pass.
type member struct {
	name string
	// authored is what the earlier steps composed, and desired is the copy that
	// is completed.
	authored, desired *gke.Resource
	// stored is the object in Kubernetes, or nil. A twin was found in the fleet.
	stored *gke.Resource
	isTwin bool
	// located is what tells its network, and what others' references find.
	located *gke.Resource

	// wantsRanges is also set where a demand was refused.
	wantsRanges bool
	demands     []demand
	zones       []string

	// state is empty until it is decided.
	state gke.State
	// progress and its reason describe a resource that isn't bound.
	progress  string
	reason    Reason
	allocated []gke.Use

	problems    []problem
	warnings    []string
	notes       []string // Why there was nothing to allocate.
	changes     []string
	corrections []string // The rules' part of the changes.
	news        []Event
}

type problem struct {
	reason Reason
	text   string
}

func (p *planner) newMember(name string, authored *gke.Resource) *member {
	m := &member{name: name, authored: authored, desired: authored.Copy()}
	// An observed resource of another kind is another object, about to be replaced.
	if observed := p.observed[name]; observed != nil && observed.Kind == authored.Kind {
		m.stored = observed
	}
	identity := p.asOwn(m.desired, m)
	if m.stored == nil && authored.Kind.Patched() {
		if twin := p.others.Twin(identity, name); twin != nil {
			m.stored, m.isTwin = twin.WithoutFieldOwners(), true
		}
	}

	m.mend()
	if m.isTwin {
		m.adoptTwin(p.Composite)
	}
	if m.stored != nil {
		m.warnOfLeftovers(p.others.Composed(identity, name))
	}

	switch {
	case m.isFinal():
		m.located = p.asOwn(m.stored, m)
	case m.stored != nil:
		m.located = p.asOwn(m.desired.AsApplied(m.stored), m)
	default:
		m.located = p.asOwn(m.desired, m)
	}
	return m
}

// asOwn returns a view with the metadata that Crossplane gives the member.
func (p *planner) asOwn(r *gke.Resource, m *member) *gke.Resource {
	view := *r
	view.Controller = gke.Controller{UID: p.Composite.UID, Name: cmp.Or(p.Composite.Name, "this composite")}
	view.Namespace = cmp.Or(p.Composite.Namespace, m.desired.Namespace)
	view.Labels = map[string]string{}
	if m.stored != nil {
		view.Namespace, view.Name = cmp.Or(m.stored.Namespace, view.Namespace), cmp.Or(m.stored.Name, view.Name)
		maps.Copy(view.Labels, m.stored.Labels)
	}
	maps.Copy(view.Labels, m.desired.Labels)
	return &view
}

func (m *member) mend() {
	if !m.desired.Kind.Patched() {
		return
	}
	if !m.isFinal() {
		for _, fault := range m.desired.Mend(nil) {
			m.refuse(ReasonInvalidResource, "%s", fault)
			m.wantsRanges = true // There is no telling.
		}
		return
	}
	for _, fault := range m.desired.Mend(m.stored) {
		m.warn("%s; the live value stays until you correct it", fault)
	}
}

func (m *member) adoptTwin(composite Composite) {
	if m.desired.Name == m.stored.Name {
		return
	}
	namespace := ""
	if composite.Namespace == "" {
		namespace = m.stored.Namespace
	}
	m.desired.SetName(namespace, m.stored.Name)
	m.changed("took the name of %s, which the composite made before", m.stored)
	m.announce(ReasonPatched, m.changes[len(m.changes)-1])
}

func (m *member) warnOfLeftovers(composed []*gke.Resource) {
	for _, other := range composed {
		if other.State() != gke.Bound && !fleet.IsSameObject(other, m.stored) {
			m.warn("%s is a second copy that Crossplane left behind, still paused; delete it", other)
		}
	}
}

// isFinal reports whether the member's ranges may no longer change.
func (m *member) isFinal() bool {
	return m.stored != nil && (m.stored.State() == gke.Bound || m.stored.Deleting)
}

func (m *member) String() string {
	return m.desired.Kind.Name + " " + gke.Quote(m.name)
}

func (m *member) refuse(reason Reason, format string, args ...any) {
	m.problems = append(m.problems, problem{reason, fmt.Sprintf(format, args...)})
}

func (m *member) warn(format string, args ...any) {
	m.warnings = append(m.warnings, fmt.Sprintf(format, args...))
}

func (m *member) note(text string) {
	m.notes = append(m.notes, text)
}

func (m *member) changed(format string, args ...any) {
	m.changes = append(m.changes, fmt.Sprintf(format, args...))
}

func (m *member) announce(reason Reason, text string) {
	m.news = append(m.news, Event{Reason: reason, Message: m.String() + ": " + text})
}

// path spells one of the member's slots in full.
func (m *member) path(slot gke.Slot) string {
	section := gke.ForProvider
	if m.desired.SlotText(section, slot) == "" && (m.desired.SlotText(gke.InitProvider, slot) != "" || m.desired.HasSecondary(gke.InitProvider, slot)) {
		section = gke.InitProvider
	}
	return section.String() + "." + m.desired.SlotPath(slot)
}
