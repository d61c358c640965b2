package reserve

import (
	"net/netip"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"function-gke/internal/ipam"
)

// The pool, and its four blocks from the lowest.
var (
	pool       = ipam.Pool{cidr("10.0.0.0/26")}
	b0, b1     = cidr("10.0.0.0/28"), cidr("10.0.0.16/28")
	b2, b3     = cidr("10.0.0.32/28"), cidr("10.0.0.48/28")
	automatic  = Demand{Pool: pool, Free: pool, Size: 28}
	noRoom     = []Shortage{{Demand: 0}}
	firstOfAll = []Overlap{{Demand: 0, Holding: 0}}
)

func cidr(text string) netip.Prefix { return netip.MustParsePrefix(text) }

func ranges(prefixes ...netip.Prefix) []netip.Prefix { return prefixes }

func pin(prefix netip.Prefix) Demand { return Demand{Pin: prefix} }

// newcomer holds nothing yet.
func newcomer(demands ...Demand) Situation { return Situation{Stage: New, Demands: demands} }

func blocked(demands ...Demand) Situation { return Situation{Stage: Blocked, Demands: demands} }

// seen is a proposal that the view holds.
func seen(proposal []netip.Prefix, demands ...Demand) Situation {
	return Situation{Stage: Proposed, Seen: true, Proposal: proposal, Demands: demands}
}

func (s Situation) beside(holdings ...Holding) Situation { s.Holdings = holdings; return s }
func (s Situation) unseen() Situation                    { s.Seen = false; return s }
func (s Situation) waitedOut() Situation                 { s.WaitedOut = true; return s }
func (s Situation) immediate() Situation                 { s.Immediate = true; return s }
func (s Situation) unresolved() Situation                { s.Unresolved = true; return s }

func firm(prefix netip.Prefix) Holding    { return Holding{Prefix: prefix, Standing: Firm} }
func avoided(prefix netip.Prefix) Holding { return Holding{Prefix: prefix, Standing: Avoided} }

// older is an automatic range of a proposal. The oldest holder is 1.
func older(holder int, prefix netip.Prefix) Holding {
	return Holding{Prefix: prefix, Standing: Older, Holder: holder, Drawn: true}
}

func younger(prefix netip.Prefix) Holding {
	return Holding{Prefix: prefix, Standing: Younger, Holder: 99, Drawn: true}
}

func (h Holding) pinned() Holding                 { h.Drawn = false; return h }
func (h Holding) unsure() Holding                 { h.Unsure = true; return h }
func (h Holding) sibling() Holding                { h.Sibling = true; return h }
func (h Holding) excusing(demands ...int) Holding { h.Excuses = demands; return h }

func propose(prefixes ...netip.Prefix) Decision { return Decision{Action: Propose, Ranges: prefixes} }
func bind(prefixes ...netip.Prefix) Decision    { return Decision{Action: Bind, Ranges: prefixes} }
func conflict(overlaps ...Overlap) Decision     { return Decision{Action: Block, Conflicts: overlaps} }
func short(shortages []Shortage) Decision       { return Decision{Action: Block, Shortages: shortages} }

func repeat(proposal []netip.Prefix, awaited ...Overlap) Decision {
	return Decision{Action: Repeat, Ranges: proposal, Awaited: awaited}
}

func (d Decision) doubting(doubts ...Overlap) Decision { d.Doubts = doubts; return d }

type decisions map[string]struct {
	given Situation
	want  Decision
}

func (cases decisions) check(t *testing.T) {
	t.Helper()
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			proposal := slices.Clone(tc.given.Proposal)
			if diff := cmp.Diff(tc.want, Decide(tc.given), cmpopts.EquateComparable(netip.Prefix{}), cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("Decide(): -want, +got:\n%s", diff)
			}
			if !slices.Equal(proposal, tc.given.Proposal) {
				t.Errorf("Decide() changed the proposal from %v to %v", proposal, tc.given.Proposal)
			}
		})
	}
}

// These are the rows of the table in README.md, in its order. The
// caller keeps a bound resource, and makes a proposal that no longer fits New.
func TestTheTable(t *testing.T) {
	decisions{
		"Nothing/ProposesTheLowestFreeBlock": {newcomer(automatic).beside(firm(b0), younger(b1)), propose(b2)},
		"Nothing/ProposesAFreePin":           {newcomer(pin(b1)).beside(firm(b0)), propose(b1)},
		"Nothing/RefusesIfThePoolIsFull":     {newcomer(automatic).beside(firm(pool[0])), short(noRoom)},
		"Nothing/RefusesAPinOnABoundRange":   {newcomer(pin(b0)).beside(firm(b0)), conflict(firstOfAll...)},
		"Nothing/ProposesAPinOnAProposal":    {newcomer(pin(b0)).beside(older(1, b0)), propose(b0)},

		"Changed/IsProposedAnew": {Situation{Stage: New, Seen: true, Proposal: ranges(b3), Demands: []Demand{automatic}}, propose(b0)},

		"Unseen/Repeats":               {seen(ranges(b1), automatic).unseen(), repeat(ranges(b1))},
		"Unseen/RepeatsEvenIfItIsLost": {seen(ranges(b1), automatic).unseen().beside(firm(b1)), repeat(ranges(b1))},

		"NoOverlap/BindsTheSameRanges": {seen(ranges(b2, b3), automatic, pin(b3)).beside(firm(b1)), bind(b2, b3)},

		"PinLost/ToABoundRange": {seen(ranges(b0), pin(b0)).beside(firm(pool[0])), conflict(firstOfAll...)},
		"PinLost/ToAnOlderPin":  {seen(ranges(b0, b1), automatic, pin(b1)).beside(younger(b1), older(1, b0), older(2, b1).pinned()), conflict(Overlap{1, 2})},

		"Yielding/APinAwaitsAnOlderDrawnRange":    {seen(ranges(b1), pin(b1)).beside(older(1, b1)).waitedOut(), repeat(ranges(b1), firstOfAll...)},
		"Yielding/ADrawnRangeMovesOffAYoungerPin": {seen(ranges(b0), automatic).beside(younger(b0).pinned()), propose(b1)},
		"Yielding/TheOlderOfTwoThatEachLoseStays": {
			seen(ranges(pool[0], cidr("10.1.0.0/28")), Demand{Pool: pool, Free: pool, Size: 26}, pin(cidr("10.1.0.0/28"))).beside(younger(b0).pinned(), younger(cidr("10.1.0.0/28"))),
			repeat(ranges(pool[0], cidr("10.1.0.0/28")), Overlap{0, 0}, Overlap{1, 1}),
		},

		"OnlyYounger/Repeats":                 {seen(ranges(b1), automatic).beside(younger(b1)), repeat(ranges(b1), firstOfAll...)},
		"OnlyYounger/MovesWhatOverlapsAtLast": {seen(ranges(b1, b3), automatic, automatic).beside(younger(b1)).waitedOut(), propose(b0, b3)},
		"OnlyYounger/NeverMovesAPin":          {seen(ranges(b1), pin(b1)).beside(younger(b1)).waitedOut(), repeat(ranges(b1), firstOfAll...)},
		"OnlyYounger/WaitsOnWithoutRoom":      {seen(ranges(b1), automatic).beside(younger(pool[0])).waitedOut(), repeat(ranges(b1), firstOfAll...)},

		"OtherOverlap/MovesOffABoundRange":     {seen(ranges(b0), automatic).beside(firm(b0)), propose(b1)},
		"OtherOverlap/MovesOffAnOlderProposal": {seen(ranges(b0), automatic).beside(older(1, b0), younger(b0)), propose(b1)},
		"OtherOverlap/KeepsItsOtherRanges":     {seen(ranges(b0, b1), automatic, automatic).beside(firm(b0)), propose(b2, b1)},
		"OtherOverlap/IsBlockedWithoutRoom":    {seen(ranges(b0), automatic).beside(firm(pool[0])), short(noRoom)},

		"Blocked/IsProposedWithRoom":            {blocked(automatic, pin(b3)).beside(firm(b0)), propose(b1, b3)},
		"Blocked/CountsProposalsAsTaken":        {blocked(automatic).beside(younger(pool[0])), short(noRoom)},
		"Blocked/CountsAProposedPinAgainstAPin": {blocked(pin(b0)).beside(younger(b0).pinned()), conflict(firstOfAll...)},
		"Blocked/IsProposedOnADrawnRange":       {blocked(pin(b0)).beside(older(1, b0)), propose(b0)},
	}.check(t)
}

func TestDrawing(t *testing.T) {
	half := Demand{Pool: pool, Free: pool, Size: 27}
	decisions{
		"OwnRangesKeepApart": {newcomer(automatic, automatic, pin(b0)), propose(b1, b2, b0)},
		"OnlyFromWhatIsFree": {newcomer(Demand{Pool: pool, Free: ipam.Pool{b3}, Size: 28}), propose(b3)},
		"AllOrNothing":       {newcomer(automatic, half).beside(firm(b2)), short([]Shortage{{Demand: 1, Free: ipam.Pool{b1, b3}}})},
		"EveryReasonIsGiven": {newcomer(automatic, pin(b0)).beside(firm(pool[0])), Decision{Action: Block, Conflicts: []Overlap{{1, 0}}, Shortages: noRoom}},
	}.check(t)
}

func TestImmediate(t *testing.T) {
	decisions{
		"BindsAtOnce":            {newcomer(automatic).immediate().beside(younger(b0)), bind(b1)},
		"BindsWhatWasBlocked":    {blocked(automatic).immediate(), bind(b0)},
		"RefusesAPinOnAProposal": {newcomer(pin(b0)).immediate().beside(younger(b0)), conflict(firstOfAll...)},
		"RefusesIfThePoolIsFull": {newcomer(automatic).immediate().beside(firm(pool[0])), short(noRoom)},
		"BindsAProposalUnseen":   {seen(ranges(b2), automatic).unseen().immediate(), bind(b2)},
		"DrawsAgainOnAnyOverlap": {seen(ranges(b2), automatic).immediate().beside(younger(b2)), bind(b0)},
	}.check(t)
}

func TestUnsure(t *testing.T) {
	maybe := firm(b0).unsure()
	decisions{
		"APinIsProposedWithADoubt":     {newcomer(pin(b0)).beside(maybe), propose(b0).doubting(firstOfAll...)},
		"APinBindsWithADoubt":          {seen(ranges(b0), pin(b0)).beside(maybe), bind(b0).doubting(firstOfAll...)},
		"ImmediateHasTheDoubt":         {newcomer(pin(b0)).immediate().beside(maybe), bind(b0).doubting(firstOfAll...)},
		"ImmediateHasItForAProposal":   {seen(ranges(b0), pin(b0)).immediate().beside(maybe), bind(b0).doubting(firstOfAll...)},
		"TheDoubtOutlastsAWait":        {seen(ranges(b0), pin(b0)).beside(maybe, younger(b0)), repeat(ranges(b0), Overlap{0, 1}).doubting(firstOfAll...)},
		"TheDoubtOutlastsAMove":        {seen(ranges(b0, b1), pin(b0), automatic).beside(maybe, firm(b1)), propose(b0, b2).doubting(firstOfAll...)},
		"AnAutomaticRangeKeepsClear":   {newcomer(automatic).beside(maybe), propose(b1)},
		"AnAutomaticRangeMovesOffThem": {seen(ranges(b0), automatic).beside(maybe), propose(b1)},
	}.check(t)
}

func TestUnresolved(t *testing.T) {
	maybe := firm(b0).unsure()
	decisions{
		"ADoubtIsAwaited":           {seen(ranges(b0), pin(b0)).unresolved().beside(maybe), repeat(ranges(b0), firstOfAll...)},
		"TheWaitHasNoEnd":           {seen(ranges(b0), pin(b0)).unresolved().waitedOut().beside(maybe), repeat(ranges(b0), firstOfAll...)},
		"WithoutADoubtItBinds":      {seen(ranges(b1), pin(b1)).unresolved().beside(maybe), bind(b1)},
		"ACertainConflictStillBars": {seen(ranges(b0), pin(b0)).unresolved().beside(maybe, firm(b0)), conflict(Overlap{0, 1})},
	}.check(t)
}

func TestExcuses(t *testing.T) {
	decisions{
		"APinIsProposed":        {newcomer(pin(b0)).beside(firm(b0).excusing(0)), propose(b0)},
		"APinBindsWithoutDoubt": {seen(ranges(b0), pin(b0)).beside(firm(b0).unsure().excusing(0)), bind(b0)},
		"OnlyTheListedPin":      {newcomer(pin(b0), pin(b1)).beside(firm(pool[0]).excusing(0)), conflict(Overlap{1, 0})},
		"NeverAnAutomaticRange": {seen(ranges(b0), automatic).beside(firm(b0).excusing(0)), propose(b1)},
	}.check(t)
}

func TestAvoided(t *testing.T) {
	decisions{
		"APinBinds":                  {seen(ranges(b0), pin(b0)).beside(avoided(b0)), bind(b0)},
		"AnAutomaticRangeKeepsClear": {newcomer(automatic).beside(avoided(b0)), propose(b1)},
		"AnAutomaticRangeMovesOff":   {seen(ranges(b0), automatic).beside(avoided(b0)), propose(b1)},
	}.check(t)
}

func TestSibling(t *testing.T) {
	decisions{
		"ItsPinBarsANewPin":          {newcomer(pin(b0)).beside(younger(b0).pinned().sibling()), conflict(firstOfAll...)},
		"ItsDrawnRangeWillYield":     {newcomer(pin(b0)).beside(younger(b0).sibling()), propose(b0)},
		"AnAutomaticRangeKeepsClear": {newcomer(automatic).beside(younger(b0).sibling()), propose(b1)},
	}.check(t)
}
