package audit

import (
	"function-gke/internal/capacity"
	"function-gke/internal/fleet"
	"function-gke/internal/words"
)

// measureCluster adds a cluster's room in use to its section, and a finding for each range that is nearly full.
func (a auditor) measureCluster(s *section, cluster *fleet.Holder) {
	for _, u := range capacity.InUse(a.Ledger, cluster) {
		holder := a.describe(cluster)
		s.RoomInUse = append(s.RoomInUse, Usage{
			Holder: holder, Use: string(u.Use), Name: u.Name, CIDR: u.Prefix,
			Ratio: u.Share, LowerBound: u.IsLowerBound, NearlyFull: u.IsNearlyFull, Message: u.Figures(),
		})
		if u.IsNearlyFull {
			s.Findings = append(s.Findings, Finding{Type: RangeNearlyFull, Holder: holder, Message: u.Warning()})
		}
	}
}

// A usageRow is a Usage as page.html shows it.
type usageRow struct {
	Usage
	Range, Cluster string
}

func (u Usage) row() usageRow {
	row := usageRow{Usage: u, Range: words.Word(u.Name), Cluster: u.Holder.withOwner()}
	if u.CIDR.IsValid() {
		row.Range = u.CIDR.String()
	}
	return row
}
