package audit

import (
	"function-gke/internal/capacity"
	"function-gke/internal/fleet"
	"function-gke/internal/words"
)

// measureCluster adds a cluster's room in use to its section, and a finding for each range that is nearly full.
func (a auditor) measureCluster(s *section, cluster *fleet.Holder) {
	usages := capacity.InUse(a.Ledger, cluster)
	for _, u := range usages.Measured() {
		s.RoomInUse = append(s.RoomInUse, Usage{
			Holder: a.describe(cluster), Use: string(u.Use), Name: u.Name, CIDR: u.Prefix, Addresses: u.Total, UsedAddresses: u.Used,
			Ratio: u.Share, LowerBound: u.IsLowerBound, NearlyFull: usages.IsNearlyFull(u), figures: u.Figures(),
		})
	}
	for _, warning := range usages.Warnings() {
		s.Findings = append(s.Findings, Finding{Type: RangeNearlyFull, Holder: a.describe(cluster), Message: warning})
	}
}

// A usageRow is a Usage as page.html shows it.
type usageRow struct {
	Usage
	Range, Cluster, Figures string
}

func (u Usage) row() usageRow {
	row := usageRow{Usage: u, Range: words.Word(u.Name), Cluster: u.Holder.withOwner(), Figures: u.figures}
	if u.CIDR.IsValid() {
		row.Range = u.CIDR.String()
	}
	return row
}
