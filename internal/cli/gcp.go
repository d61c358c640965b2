package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gcp"
)

// GCPFlags have a command read GCP itself.
type GCPFlags struct {
	GCPProject  []string     `name:"gcp-project" placeholder:"NAME" sep:"none" help:"Read this project's clusters, subnets, routes, addresses and internal ranges from GCP, with Application Default Credentials. May be repeated."`
	GCPEndpoint gcp.Endpoint `name:"gcp-endpoint" placeholder:"URL" help:"Send the calls to GCP, and their token, to a proxy at this scheme and host."`

	// pause replaces the second that comes before the first retry.
	pause time.Duration
}

// readGCP goes by the flags alone, so that no file can make a command use credentials.
func (f GCPFlags) readGCP(s streams, input *v1beta1.Input) ([]*fleet.Record, error) {
	if input.GCP.Read && len(f.GCPProject) == 0 {
		s.say("warning: the input has gcp.read, but this command reads GCP only with --gcp-project")
	}
	account := gcp.Account{Endpoint: f.GCPEndpoint}
	var records []*fleet.Record
	for _, project := range slices.Compact(slices.Sorted(slices.Values(f.GCPProject))) {
		found, err := account.ReadWithRetries(context.Background(), gcp.Scope{Project: project}, cmp.Or(f.pause, time.Second))
		if err != nil {
			return nil, fmt.Errorf("cannot read GCP: %w", err)
		}
		if found.NoClusters != nil {
			s.say("warning: GKE's clusters weren't read, as %v", found.NoClusters)
		}
		records = append(records, found.Records...)
	}
	return records, nil
}
