package plan

import (
	"cmp"
	"fmt"
	"slices"

	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// maxProjects keeps a broad selector from having a whole organization read.
const maxProjects = 10

// A gcpReading is what came of reading GCP for one member.
type gcpReading struct {
	projects []string
	// assumed is the project that the member is taken to be in, if it names none.
	assumed string
	failure error
}

// readGCP reads the project of each network that a range is wanted in. It comes
// after the fleet, which may be what tells the network.
func (p planner) readGCP(drafts []draft) (view, answer) {
	wider := p.view
	if p.GCP == nil || !slices.ContainsFunc(drafts, draft.needsFleet) {
		return wider, notAsked
	}
	wider.inGCP = map[string]gcpReading{}
	var all []string
	for _, d := range drafts {
		if d.needsFleet() {
			wider.inGCP[d.name] = p.projectsOf(d)
			all = append(all, wider.inGCP[d.name].projects...)
		}
	}
	all = slices.Compact(slices.Sorted(slices.Values(all)))
	var records []*fleet.Record
	for i, listing := range p.GCP.Read(all) {
		records = append(records, listing.Records...)
		for name, reading := range wider.inGCP {
			if reading.failure == nil && slices.Contains(reading.projects, all[i]) {
				reading.failure = listing.Failure
				wider.inGCP[name] = reading
			}
		}
	}
	wider.others = wider.others.With(records...)
	return wider, answered
}

func (p planner) projectsOf(d draft) (reading gcpReading) {
	record := d.record
	if d.edit != nil {
		record = d.edit.record
	}
	network := p.ledger.NetworkOf(record)
	projects := network.Projects()
	if len(projects) > maxProjects {
		return gcpReading{failure: fmt.Errorf("its network may be in any of more than %d projects; narrow its selector", maxProjects)}
	}
	isNamed := !slices.Contains(projects, "")
	if !isNamed {
		// On a Shared VPC, the Network has another provider config than the cluster.
		_, _, config := network.Name()
		project := cmp.Or(p.ledger.ConfigProject(cmp.Or(config, record.ProviderConfig())), p.Input.GCP.Project)
		if project == "" {
			if project, reading.failure = p.GCP.Project(); reading.failure != nil {
				return reading
			}
		}
		projects[slices.Index(projects, "")] = project
	}
	// A subnet is always in its network's project, while a cluster may be in another.
	if len(projects) == 1 && (!isNamed || record.Kind.Role == gke.Subnetwork) {
		reading.assumed = projects[0]
	}
	reading.projects = projects
	return reading
}

// waitForGCP keeps a member from binding on a part of the truth. It may still
// propose, so that it is ready when GCP is.
func (p planner) waitForGCP(from draft) draft {
	failure := p.inGCP[from.name].failure
	if failure == nil || !from.needsFleet() {
		return from
	}
	d := from.next()
	d.mustRepeat = true
	switch {
	case !p.isImmediate(d.member):
		d.say(progress, ReasonUnreadableGCP, "waiting, as it cannot read GCP: "+failure.Error())
	case d.edit != nil:
		d.warn("it keeps the ranges that it has, as it cannot read GCP: %v", failure)
		d.edit = &edit{resource: d.edit.resource, record: d.edit.record}
	default:
		d.refuse(ReasonUnreadableGCP, "cannot read GCP: %v", failure)
	}
	return *d
}
