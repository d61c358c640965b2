package plan

import (
	"slices"

	"function-gke/internal/words"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/v1beta1"
)

// A view is all that has been read beside the composite's own resources.
type view struct {
	others  *fleet.Ledger
	lookUps []fleet.Query
	// hasFleet says that others has more than the look-ups.
	hasFleet bool
	// showed and inGCP are by the members' names. showed says that the observed version
	// was where rivals read before the fleet was read.
	showed map[string]bool
	inGCP  map[string]gcpReading
}

// An answer is what came of a read.
type answer int

const (
	notAsked answer = iota
	notYet
	answered
)

func answerIf(fetched bool) answer {
	if fetched {
		return answered
	}
	return notYet
}

// lookUp asks for each named resource that isn't observed, and that would get a
// version. It may be in Kubernetes already, whatever its labels.
func (p planner) lookUp(drafts []draft) (wider view, _ answer) {
	for _, d := range drafts {
		if query, ok := fleet.QueryFor(d.record.Resource); ok && d.object == nil && !p.Standalone && (d.isPatched || d.isRefused() || d.isUndecided) {
			wider.lookUps = append(wider.lookUps, query)
		}
	}
	if len(wider.lookUps) == 0 {
		return wider, notAsked
	}
	var fetched bool
	wider.others, fetched = p.Fleet.Read(wider.lookUps)
	return wider, answerIf(fetched)
}

// needsFleet is for a member with a range to reserve, or one that is undecided. One that is refused as new is
// looked for too, as it may exist.
func (d draft) needsFleet() bool {
	return !d.isForeign && (d.isUndecided || d.wantsRanges && (!d.isRefused() || d.live == nil))
}

func (p planner) readFleet(drafts []draft) (view, answer) {
	wider := p.view
	if !slices.ContainsFunc(drafts, func(d draft) bool { return d.needsFleet() || d.seeksUsers }) {
		return wider, notAsked
	}
	var installed fleet.Installed
	var fetched bool
	if p.Input.Fleet.Discovery == v1beta1.DiscoveryInstalled && !p.CannotDiscover {
		if installed, fetched = p.Fleet.Installed(); !fetched {
			return wider, notYet
		}
	}
	selection := p.selection(installed, drafts)
	if wider.showed, fetched = p.findProposals(selection, drafts); !fetched {
		return wider, notYet
	}
	lists := selection.Queries(each(drafts, func(d draft) *fleet.Record { return d.record }), p.Input.Fleet.MatchLabels)
	wider.others, fetched = p.Fleet.Read(slices.Concat(p.lookUps, lists))
	wider.hasFleet = true
	return wider, answerIf(fetched)
}

func (p planner) selection(installed fleet.Installed, drafts []draft) fleet.Selection {
	return fleet.Select(installed, each(drafts, func(d draft) *gke.Resource { return d.desired }), p.Input.Fleet.Kinds)
}

// findProposals looks for each live proposal in the cache that rivals read it from.
// Two kinds' caches lag apart, so two contenders that each read their own kind last
// could otherwise both miss the other.
func (p planner) findProposals(selection fleet.Selection, drafts []draft) (showed map[string]bool, fetched bool) {
	showed = map[string]bool{}
	isProposal := func(d draft) bool {
		return d.object != nil && !d.isUnobserved && !p.isImmediate(d.member) && (d.isIn(gke.Proposed) || d.object.HasPending())
	}
	var queries []fleet.Query
	var asked []draft
	for _, d := range drafts {
		// A rival in a peered network sees no overlap until it sees the peering too.
		if !isProposal(d) && (d.object == nil || !d.isPeering() || !slices.ContainsFunc(drafts, isProposal)) {
			continue
		}
		// Crossplane 1 takes no namespace in a selector, so it would never find the object.
		query, ok := selection.QueryFor(d.object.Resource)
		if showed[d.name] = !ok || p.CannotDiscover && query.Namespace != "" && p.Composite.Namespace == ""; !showed[d.name] {
			queries, asked = append(queries, query), append(asked, d)
		}
	}
	if len(queries) == 0 {
		return showed, true
	}
	versions, fetched := p.Fleet.Versions(queries)
	for i, d := range asked {
		version, found := versions[queries[i].Key()]
		showed[d.name] = found && version == d.object.ResourceVersion
	}
	if slices.ContainsFunc(asked, func(d draft) bool { return d.isPeering() && !showed[d.name] }) {
		clear(showed)
	}
	return showed, fetched
}

func (m member) isPeering() bool { return m.authored.Kind.Role == gke.NetworkPeering }

// hasShown reports whether every rival that reads from now on will see the member's proposal.
func (p planner) hasShown(m member) bool {
	for key, value := range p.Input.Fleet.MatchLabels {
		if have, isSet := m.object.Labels[key]; !isSet || have != value {
			return false
		}
	}
	return p.showed[m.name] && p.ledger.Shows(m.object)
}

// describeUnread names the kinds of the composite's own providers that an older
// Crossplane leaves out. It is said even when nothing is read, or it would be gone
// one reconcile after the ranges are bound.
func (p planner) describeUnread(drafts []draft) string {
	if !p.CannotDiscover || p.Input.Fleet.Discovery == v1beta1.DiscoveryNone {
		return ""
	}
	selection := p.selection(fleet.Installed{}, drafts)
	var unread []string
	for _, kind := range gke.Kinds {
		isOwn := slices.ContainsFunc(drafts, func(d draft) bool { return d.desired.Kind.Family == kind.Family })
		if isOwn && selection[kind] == nil && !slices.Contains(unread, kind.Name) {
			unread = append(unread, kind.Name)
		}
	}
	if len(unread) == 0 {
		return ""
	}
	return "Crossplane before 2.2 can't tell which kinds are installed, so the function doesn't read " + words.List(unread, itemsShown, ", ") +
		", or other API groups' kinds; list those that you have in fleet.kinds, and set fleet.discovery: None to end this note"
}
