package plan

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
)

// A Topic is what a question is about.
type Topic int

// The topics, in the order in which they are asked. Any may be skipped.
const (
	// Kinds asks which kinds are installed. It comes first, as a query for any other fails the step.
	Kinds Topic = iota
	// Objects looks named resources and the targets of references up. That is cheap, and may leave nothing to allocate.
	Objects
	// Versions asks for the resource version that each object has where rivals read it.
	Versions
	// Fleet asks for a read that begins after the answer about versions.
	Fleet
	// Project asks for the project of the credentials for GCP.
	Project
	// GCP asks for a read of some projects that began after the composite's resources were observed.
	GCP
	// Nothing is left to ask.
	Nothing
)

// A Question has the queries or the scopes that its topic calls for.
type Question struct {
	Topic   Topic
	Queries []fleet.Query
	Scopes  []Scope
}

// An Answer has what its question's topic calls for.
type Answer struct {
	Ledger    *fleet.Ledger
	Installed fleet.Installed
	// Versions is by the keys of the queries.
	Versions map[string]string
	// Failure says why there is no Project. Its text goes on the composite.
	Project string
	Failure error
	// Listings has one for each scope.
	Listings []Listing
}

// known is all that the answers have told.
type known struct {
	// topic is the first that is yet to be answered or skipped.
	topic     Topic
	others    *fleet.Ledger
	lookUps   []fleet.Query
	installed fleet.Installed
	// hasTargets says that others has all that the composite's references point at.
	hasTargets, hasFleet bool
	project              Answer
	// The maps are by the drafts' names. showed says that the observed version was where rivals read before the fleet was read.
	showed     map[string]bool
	assumed    map[string]string
	unreadable map[string]error
	// listings is nil unless GCP has been read.
	listings []Listing
}

// Question returns the next thing that the planner needs to know.
func (p *Planner) Question() Question {
	for ; p.topic < Nothing; p.topic++ {
		if q, isOpen := p.question(); isOpen {
			return q
		}
	}
	return Question{Topic: Nothing}
}

func (p *Planner) question() (q Question, isOpen bool) {
	q.Topic = p.topic
	readsFleet := slices.ContainsFunc(p.drafts, func(d *draft) bool { return d.needsFleet() && !p.goesOnWaiting(d) || d.wantsUsers })
	switch {
	case p.topic == Kinds:
		canDiscover := p.Input.Fleet.Discovery == v1beta1.DiscoveryInstalled && !p.CannotDiscover
		return q, canDiscover && (readsFleet || len(p.findLookUps()) > 0)
	case p.topic == Objects:
		q.Queries, p.hasTargets = p.findTargets()
		p.lookUps = p.findLookUps()
		q.Queries = append(q.Queries, p.lookUps...)
		return q, len(q.Queries) > 0
	case !readsFleet:
		return q, false
	case p.topic == Versions:
		q.Queries, p.showed = p.checkProposals(nil)
		return q, len(q.Queries) > 0
	case p.topic == Fleet:
		lists := p.selection(p.installed).Queries(each(p.drafts, func(d *draft) *fleet.Record { return d.Record }), p.Input.Fleet.MatchLabels)
		q.Queries = slices.Concat(p.lookUps, lists)
		return q, true
	case !p.ReadsGCP:
		return q, false
	case p.topic == Project:
		return q, slices.ContainsFunc(p.gcpReadings(), func(r gcpReading) bool { return r.usesCredentials })
	}
	q.Scopes = p.gcpScopes()
	return q, slices.ContainsFunc(p.drafts, (*draft).needsFleet)
}

// Learn takes the answer to the last question.
func (p *Planner) Learn(q Question, a Answer) {
	p.topic++
	switch q.Topic {
	case Kinds:
		p.installed = a.Installed
		if len(p.findUnserved()) > 0 {
			p.topic = Nothing
		}
	case Versions:
		_, p.showed = p.checkProposals(a.Versions)
	case Project:
		p.project = a
	case Objects:
		p.others = a.Ledger
	case Fleet:
		p.others, p.hasFleet = a.Ledger, true
	default:
		p.learnGCP(q.Scopes, a.Listings)
	}
	if slices.Contains([]Topic{Objects, Fleet, GCP}, q.Topic) {
		p.prepare() // The read may show that a resource isn't new, or which network it is in.
	}
}

// HasFleet reports whether the fleet has been read. Only then can the planner draw, and have rivals.
func (p *Planner) HasFleet() bool { return p.hasFleet }

// WithFleet plans beside a fleet that has been read whole, as from files. No proposal shows in it, so only Immediate binds.
func WithFleet(req Request, whole *fleet.Ledger) Result {
	p := New(req)
	for q := p.Question(); q.Topic != Nothing; q = p.Question() {
		p.Learn(q, Answer{Ledger: whole})
	}
	return p.Decide(nil)
}

// needsFleet reports whether the draft can't be decided without the fleet. One that has an object and is refused stays refused.
func (d *draft) needsFleet() bool {
	switch {
	case d.Custody == life.Foreign:
		return false
	case d.Awaits(life.ForUnseen):
		return true
	}
	return d.wantsRanges && (!d.IsRefused() || d.Phase == life.New)
}

// findLookUps asks for each named resource that isn't observed, and whose write would require
// it to be new. It may be in Kubernetes already, whatever its labels.
func (p *Planner) findLookUps() (queries []fleet.Query) {
	for _, d := range p.drafts {
		query, isNamed := fleet.QueryFor(d.Record.Resource)
		switch {
		case !isNamed, d.Live != nil, !p.Caller.AppliesServerSide:
		case d.IsPatched, d.IsRefused(), d.Awaits(life.ForUnseen):
			queries = append(queries, query)
		}
	}
	return queries
}

func (p *Planner) selection(installed fleet.Installed) fleet.Selection {
	return fleet.Select(installed, each(p.drafts, func(d *draft) *gke.Resource { return d.Spec }), p.Input.Fleet.Kinds)
}

// checkProposals has a query for each live proposal in the cache that rivals read it from, and says which of them some
// versions show. Two kinds' caches lag apart, so two contenders that each read their own kind last could otherwise both miss the other.
func (p *Planner) checkProposals(versions map[string]string) (queries []fleet.Query, showed map[string]bool) {
	showed = map[string]bool{}
	if !slices.ContainsFunc(p.drafts, (*draft).showsProposal) {
		return nil, showed
	}
	selection, lacksPeering := p.selection(p.installed), false
	for _, d := range p.drafts {
		// A rival in a peered network sees no overlap until it sees the peering or the Spoke too.
		isPeering := d.Live != nil && d.Role().JoinsNetworks()
		if !isPeering && !d.showsProposal() {
			continue
		}
		query, isNamed := selection.QueryFor(d.Live.Resource)
		if !isNamed || p.isOutOfReach(query) {
			showed[d.Name] = true
			continue
		}
		version, isFound := versions[query.Key()]
		queries, showed[d.Name] = append(queries, query), isFound && version == d.Live.ResourceVersion
		if isPeering && !showed[d.Name] {
			lacksPeering = true
		}
	}
	if lacksPeering {
		clear(showed)
	}
	return queries, showed
}

// isOutOfReach reports whether no read would ever find an object. The watch may leave its kind out, and Crossplane 1 takes no namespace in a selector.
func (p *Planner) isOutOfReach(query fleet.Query) bool {
	kind, _ := gke.LookUp(query.APIVersion, query.Kind)
	if slices.Contains(p.Unwatched, kind) {
		return true
	}
	return p.CannotDiscover && query.Namespace != "" && p.Composite.Namespace == ""
}

// showsProposal reports whether the observed object has ranges that this reconcile may bind.
func (d *draft) showsProposal() bool {
	switch {
	case d.Live == nil, d.Custody != life.Observed, !d.CanWait():
		return false
	}
	return d.StateNow() == gke.Proposed || d.Live.HasPending()
}

// hasShown reports whether every rival that reads from now on will see the draft's proposal.
func (p *Planner) hasShown(d *draft) bool {
	hasLabels := labels.ValidatedSetSelector(p.Input.Fleet.MatchLabels).Matches(labels.Set(d.Live.Labels))
	return hasLabels && p.showed[d.Name] && p.ledger.Shows(d.Live)
}
