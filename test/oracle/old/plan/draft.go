package plan

import (
	"fmt"
	"reflect"
	"slices"

	"function-gke/internal/words"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// A member is one desired resource, and what exists of it. It never changes once
// it is matched and placed.
type member struct {
	name string
	// authored is what the earlier steps composed.
	authored *gke.Resource
	// isPatched says that it has a range to draw or check, or has had one drawn.
	isPatched bool
	// counted is what its nodes are counted from: authored, with any status.
	counted *gke.Resource
	// object is its live object in Kubernetes, or nil. isUnobserved says that only
	// the fleet has it.
	object       *fleet.Record
	isUnobserved bool
	// stored is that object with what is known of its field managers. isForeign says
	// that another composite controls it.
	stored    *gke.Resource
	isForeign bool
	// imported is another's record of the same resource in GCP, or nil.
	imported *fleet.Record
	// live is what it is now: its object, or what a provider will import. It is
	// nil for a new one.
	live *gke.Resource
	// followsStatus says that GCP's values now replace what the function chose.
	followsStatus bool
	// record stands for it in the ledger. It tells its network, and is what
	// others' references find.
	record *fleet.Record
	// isReopened says that it was bound for another network, and is proposed anew.
	// One that it is too late for has its new place in moved.
	isReopened bool
	moved      *fleet.Record
}

func (m member) String() string { return m.authored.Kind.Name + " " + words.Quote(m.name) }

// isFinal reports whether the member's ranges may no longer change.
func (m member) isFinal() bool {
	return m.live != nil && (m.live.State() == gke.Bound && !m.isReopened || m.live.Deleting)
}

// isAnonymous reports whether its object is being taken over, and has no composition name yet.
func (m member) isAnonymous() bool { return m.isUnobserved && m.object.CompositionName() == "" }

func (m member) isIn(state gke.State) bool { return m.live != nil && m.live.State() == state }

func (m member) ruleFor(slot gke.Slot) gke.RangeRule { return m.authored.Kind.RuleFor(slot, "") }

// isDrawn reports whether the function ever chooses a range for the slot.
func (m member) isDrawn(slot gke.Slot) bool { return m.ruleFor(slot).Draw != gke.Never }

// A draft is a member as some stages have left it. A stage takes one by value,
// edits what next gives it, and returns that.
type draft struct {
	member
	desired  *gke.Resource
	messages []message
	need
	// state is empty until it is decided.
	state gke.State
	// isUnsettled says that the stored spec keeps a choice that must not reach GCP, even after this write.
	isUnsettled bool
}

func (d draft) next() *draft {
	d.desired, d.messages = d.desired.Copy(), slices.Clip(d.messages)
	return &d
}

func (d draft) isChanged() bool { return !reflect.DeepEqual(d.desired.Object(), d.authored.Object()) }

func (d draft) isRefused() bool { return len(d.said(refusal)) > 0 }

// path spells one of the member's slots in full.
func (d draft) path(slot gke.Slot) string {
	section := gke.ForProvider
	if d.desired.SlotText(section, slot) == "" && (d.desired.SlotText(gke.InitProvider, slot) != "" || d.desired.HasSecondary(gke.InitProvider, slot)) {
		section = gke.InitProvider
	}
	return section.String() + "." + d.desired.SlotPath(slot)
}

// A message is one thing said about a member. No decision reads its text.
type message struct {
	role   messageRole
	reason Reason
	text   string
}

type messageRole int

const (
	// A refusal keeps a new resource from its provider.
	refusal messageRole = iota
	warning
	// A note says why there was nothing to allocate.
	note
	// A change is made in every reconcile. A correction is one by a rule, which
	// the condition lists too.
	change
	correction
	// News is a transition, for an event.
	news
	// progress describes a resource that isn't bound.
	progress
	// room says how many nodes a cluster's ranges hold.
	room
)

// said returns the messages of some roles.
func (d draft) said(roles ...messageRole) []message {
	return slices.DeleteFunc(slices.Clone(d.messages), func(m message) bool { return !slices.Contains(roles, m.role) })
}

func (d draft) texts(roles ...messageRole) []string {
	return each(d.said(roles...), func(m message) string { return m.text })
}

func (d *draft) say(role messageRole, reason Reason, texts ...string) {
	for _, text := range texts {
		d.messages = append(d.messages, message{role, reason, text})
	}
}

func (d *draft) refuse(reason Reason, format string, args ...any) {
	d.say(refusal, reason, fmt.Sprintf(format, args...))
}

func (d *draft) warn(format string, args ...any) {
	d.say(warning, ReasonNeedsAttention, fmt.Sprintf(format, args...))
}

func (d *draft) note(text string) {
	if !slices.Contains(d.texts(note), text) {
		d.say(note, "", text)
	}
}

func (d *draft) changed(format string, args ...any) {
	d.say(change, "", fmt.Sprintf(format, args...))
}

// announceChange is for a change that earlier reconciles didn't make as well.
func (d *draft) announceChange(format string, args ...any) {
	d.changed(format, args...)
	d.say(news, ReasonPatched, fmt.Sprintf(format, args...))
}
