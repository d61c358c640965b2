package reserve

import (
	"testing"

	"function-gke/internal/ipam"
)

// In each case the proposal has lost the lowest block. It leaves a free block to
// each older proposal that must move too.
func TestRank(t *testing.T) {
	loser := seen(ranges(b0), automatic)
	elsewhere := cidr("10.9.0.0/28")
	wide := ipam.Pool{cidr("10.0.0.0/24")}
	inWide := Demand{Pool: wide, Free: wide, Size: 28}

	decisions{
		"TheOldestStays":            {loser.beside(older(1, b0)), propose(b1)},
		"BehindOneMover":            {loser.beside(older(1, b0), older(2, b0)), propose(b2)},
		"BehindTwoMovers":           {loser.beside(older(3, b0), older(1, b0), older(2, b0)), propose(b3)},
		"NoBlockOfItsRank":          {loser.beside(older(1, b0), older(2, b0), older(3, b0), older(4, b0)), short(noRoom)},
		"AllMoveOffABoundRange":     {loser.beside(firm(b0), older(1, b0)), propose(b2)},
		"AllMoveOffAnAvoidedRange":  {loser.beside(avoided(b0), older(1, b0)), propose(b2)},
		"AMoverFromAnotherBlock":    {loser.beside(firm(b0), firm(b3), older(1, b3)), propose(b2)},
		"NotOneWithoutAnOverlap":    {loser.beside(firm(b0), older(1, b3)), propose(b1)},
		"NotAYoungerOne":            {loser.beside(firm(b0), younger(b0)), propose(b1)},
		"NotAPin":                   {loser.beside(firm(b0), older(1, b0).pinned()), propose(b1)},
		"NotOneInAnotherPool":       {loser.beside(firm(b0), firm(elsewhere), older(1, elsewhere)), propose(b1)},
		"NotOneOnItsOwnBoundRange":  {loser.beside(Holding{Prefix: b0, Standing: Firm, Holder: 1}, older(1, b0)), propose(b1)},
		"AMoverSeenTwiceCountsOnce": {loser.beside(firm(b0), older(1, b0), older(1, b0)), propose(b2)},
		"TwoRangesOfOnePool": {
			seen(ranges(b0, b1), inWide, inWide).beside(firm(b0), firm(b1), older(1, b0)),
			propose(b3, cidr("10.0.0.64/28")),
		},
		"AMoverTakesItsOwnSize": {
			seen(ranges(b0), inWide).beside(firm(b0), older(1, cidr("10.0.0.0/27"))),
			propose(cidr("10.0.0.64/28")),
		},
		// The older mover takes the last /27. The other way round, b3 would be left.
		"MoversPickOldestFirst": {
			loser.beside(firm(b0), older(2, b0), older(1, cidr("10.0.0.0/27"))),
			short(noRoom),
		},
	}.check(t)
}

func byName(start uint64) Demand {
	return Demand{Pool: pool, Free: pool, Size: 28, Start: start, ByName: true}
}

func TestByName(t *testing.T) {
	decisions{
		"DrawsAtItsStart":             {newcomer(byName(2)), propose(b2)},
		"GoesUpward":                  {newcomer(byName(2)).beside(firm(b2)), propose(b3)},
		"WrapsRound":                  {newcomer(byName(2)).beside(firm(b2), younger(b3)), propose(b0)},
		"EachRangeHasItsOwnStart":     {newcomer(byName(3), byName(1)), propose(b3, b1)},
		"OwnRangesKeepApart":          {newcomer(byName(3), byName(3)), propose(b3, b0)},
		"ALoserGoesOnUpward":          {seen(ranges(b2), byName(2)).beside(older(1, b2)), propose(b3)},
		"ALoserGoesBackToAFreeStart":  {seen(ranges(b2), byName(1)).beside(older(1, b2)), propose(b1)},
		"BehindAMoverFromItsBlock":    {seen(ranges(b2), byName(2)).beside(older(1, b2), older(2, b2)), propose(b0)},
		"BehindAMoverThatComesItsWay": {seen(ranges(b2), byName(2)).beside(firm(b1), firm(b2), older(1, b1)), propose(b0)},
		"NotAMoverFromElsewhere":      {seen(ranges(b0), byName(0)).beside(firm(b0), firm(b2), older(1, b2)), propose(b1)},
		"MovesOffAnAbandonedOne":      {seen(ranges(b2), byName(2)).beside(younger(b2)).waitedOut(), propose(b3)},
	}.check(t)
}
