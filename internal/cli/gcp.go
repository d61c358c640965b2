package cli

import (
	"context"
	"fmt"
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gcp"
)

// GCPFlags have a command read GCP itself.
type GCPFlags struct {
	GCPProject  []string     `name:"gcp-project" placeholder:"NAME" sep:"none" help:"Read this project's subnets, routes, addresses and internal ranges from GCP, with Application Default Credentials. May be repeated."`
	GCPEndpoint gcp.Endpoint `name:"gcp-endpoint" placeholder:"URL" help:"Send the calls to GCP, and their token, to this scheme and host instead."`
}

// readGCP goes by the flags alone, so that no file can make a command use credentials.
func (f GCPFlags) readGCP(s streams, input *v1beta1.Input) ([]*fleet.Record, error) {
	if input.GCP.Read && len(f.GCPProject) == 0 {
		s.say("warning: the input has gcp.read, but this command reads GCP only with --gcp-project")
	}
	var records []*fleet.Record
	for _, project := range slices.Compact(slices.Sorted(slices.Values(f.GCPProject))) {
		listed, err := gcp.Account{Endpoint: f.GCPEndpoint}.Read(context.Background(), project)
		if err != nil {
			return nil, fmt.Errorf("cannot read GCP: %w", err)
		}
		records = append(records, listed...)
	}
	return records, nil
}
