package fleet

import (
	"slices"

	"function-gke/internal/gke"
)

// admits reports whether an allocation is an InternalRange whose settings let another overlap it.
func admits(internal, other *Allocation) bool {
	if internal.Record.Kind.Role != gke.InternalRange || internal.Holder == other.Holder {
		return false
	}
	return slices.ContainsFunc(internal.Holder.Believed(), func(r *Record) bool {
		switch {
		case other.Record.Kind.Role == gke.InternalRange:
			return staysLocal(r) && staysLocal(other.Record) && internal.Network.relate(other.Network) == Different
		case r.KnownText(gke.Usage) == "FOR_MIGRATION" && isMigratedBy(r, other):
			return true
		}
		// A new subnet may not overlap it, so only one that GCP has can be the older.
		return slices.Contains(r.KnownTexts(gke.AllowedOverlaps), "OVERLAP_EXISTING_SUBNET_RANGE") && other.isOfSubnet() && other.isInGCP()
	})
}

func staysLocal(internal *Record) bool { return internal.KnownText(gke.Sharing) == "NOT_SHARED" }

// isOfSubnet is also true for a cluster's ranges, which are a subnet's even if that isn't in sight.
func (a *Allocation) isOfSubnet() bool {
	return slices.Contains([]gke.Role{gke.Subnetwork, gke.Cluster, gke.NodePool}, a.Record.Kind.Role)
}

// isMigratedBy reports whether an allocation is of the subnet that a range migrates from, or to.
func isMigratedBy(internal *Record, a *Allocation) bool {
	return slices.ContainsFunc(a.Holdings[0].Holder.Records(), func(subnet *Record) bool {
		isNamedIn := func(field gke.Field) bool {
			named, ok := gke.ParseName(gke.Subnetwork, internal.KnownText(field))
			return ok && named.Name == subnet.InGCP.Name && !differ(named.Location, subnet.InGCP.Location) && relateProjects(named.Project, subnet.InGCP.Project) != Different
		}
		isReferredTo := subnet.Name != "" && subnet.Name == internal.SpecText(gke.MigrationSourceRef)
		return subnet.Kind.Role == gke.Subnetwork && (isNamedIn(gke.MigrationSource) || isNamedIn(gke.MigrationTarget) || isReferredTo)
	})
}

// isCarvedFrom reports whether a range is a subnet's that names an InternalRange as its source.
func isCarvedFrom(inner *Allocation, internal *Holder) bool {
	if internal.First.KnownText(gke.Usage) == "EXTERNAL_TO_VPC" {
		return false // It only keeps the network off addresses that are in use elsewhere.
	}
	if first := inner.Holdings[0]; first.Record.Kind.Role != gke.Subnetwork {
		// Only the subnet, which isn't in sight, says where its range is from.
		return first.SecondaryName != "" && (first.IsReported() || first.Record.Kind.Role == gke.NodePool)
	}
	return slices.ContainsFunc(inner.Holdings, func(h *Holding) bool {
		named, ok := gke.ParseName(gke.InternalRange, h.InternalRange)
		return ok && slices.ContainsFunc(internal.Records(), func(r *Record) bool {
			// A link without a path may also go by the name in the Composition.
			isNamed := named.Name == r.InGCP.Name || h.InternalRange == r.CompositionName()
			return isNamed && relateProjects(named.Project, internal.First.InGCP.Project) != Different
		})
	})
}
