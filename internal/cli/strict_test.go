package cli

import (
	"strings"
	"testing"
)

// checkStrict wants --strict to change the exit code and add the reason, or for no reason to change nothing.
func checkStrict(t *testing.T, lax, strict outcome, laxCode int, reason string) {
	t.Helper()
	want := lax
	if reason != "" {
		want.code, want.stderr = exitFound, lax.stderr+reason
	}
	if lax.code != laxCode || strict != want {
		t.Errorf("want exit %d, and with --strict %q added.\nWithout: %+v\nWith: %+v", laxCode, reason, lax, strict)
	}
}

func TestAStrictPlan(t *testing.T) {
	const oneWarning, noneKnown = "--strict fails on 1 warning", "--strict fails, as no document is of a kind that plan knows"
	const configMap, reads = "{apiVersion: v1, kind: ConfigMap, metadata: {name: notes}}\n", "gcp: {read: true}"
	withMaster := func(cidr string) string {
		return resource("Cluster", "a", "network: prod, initialNodeCount: 1, privateClusterConfig: {enablePrivateNodes: true, masterIpv4CidrBlock: "+cidr+"}", "")
	}
	clean := withMaster("172.16.0.0/28")
	cases := map[string]struct {
		args         files
		laxCode      int
		says, reason string
	}{
		"Clean":              {args: files{planned: clean}},
		"BesideAnotherKind":  {args: files{planned: documents(configMap, clean)}},
		"AChecksWarning":     {args: files{planned: withMaster("172.17.0.0/28")}, says: "docker-range", reason: oneWarning},
		"AnIgnoredCheck":     {args: files{input: "checks: {ignore: [docker-range]}", planned: withMaster("172.17.0.0/28")}},
		"AnEmptyFleetFile":   {args: files{fleet: "\n", planned: clean}, says: "which is empty", reason: oneWarning},
		"AnEmptyFleet":       {args: files{fleet: "{apiVersion: v1, kind: List, items: []}", planned: clean}, says: "no resources in fleet.yaml", reason: oneWarning},
		"GcloudsEmptyList":   {args: files{fleet: "[]", planned: clean}},
		"UnreadEnvironment":  {args: files{environment: environment, planned: withMaster("172.17.0.0/28")}, reason: "--strict fails on 2 warnings"},
		"UnreadGCP":          {args: files{input: reads, planned: clean}, says: "warning: the input has gcp.read", reason: oneWarning},
		"GcloudInPlaceOfGCP": {args: files{input: reads, fleet: listedSubnet, planned: clean}, says: "note: the input has gcp.read"},
		"OnlyOtherKinds":     {args: files{planned: configMap}, reason: noneKnown},
		"NoDocuments":        {args: files{}, reason: noneKnown},
		"Refused":            {args: files{fleet: strings.Replace(clean, "name: a", "name: b", 1), planned: clean}, laxCode: exitFound},
		"InvalidInput":       {args: files{input: "pools: 1", planned: clean}, laxCode: exitTrouble},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			command := planOf(t, tc.args)
			lax := run(&command, tc.args.planned)
			command.Strict = true
			checkStrict(t, lax, run(&command, tc.args.planned), tc.laxCode, tc.reason)
			if !strings.Contains(lax.stderr, tc.says) {
				t.Errorf("want %q in:\n%s", tc.says, lax.stderr)
			}
		})
	}
}

func TestAStrictAudit(t *testing.T) {
	subnet := func(name, network, cidr string) string {
		return resource("Subnetwork", name, network+", ipCidrRange: "+cidr, "")
	}
	const prod, dev = "project: p, network: prod", "project: p, network: dev"
	clean, maybe := subnet("a", prod, "10.0.0.0/22"), subnet("b", "networkRef: {name: gone}", "10.0.0.0/24")
	const reserved, inReserved = "reserved: [10.0.0.0/16]", "--strict fails on 1 finding (InReservedRange)"
	cases := map[string]struct {
		input, text, network, address string
		laxCode                       int
		reason                        string
	}{
		"Clean":           {text: clean},
		"AWarning":        {text: documents(clean, configConnector)},
		"AFinding":        {input: reserved, text: clean, reason: inReserved},
		"PossibleOverlap": {text: documents(clean, maybe), reason: "--strict fails on 1 possible overlap"},
		"Both":            {input: reserved, text: documents(clean, maybe), reason: "--strict fails on 1 possible overlap and 2 findings (InReservedRange)"},
		"CertainOverlap":  {input: reserved, text: documents(clean, subnet("b", prod, "10.0.0.0/24")), laxCode: exitFound},
		"InTheNetwork":    {input: reserved, text: clean, network: "prod", reason: inReserved},
		"InAnother":       {input: reserved, text: documents(clean, subnet("b", dev, "10.1.0.0/22")), network: "dev"},
		"AtTheAddress":    {input: reserved, text: clean, address: "10.0.0.1", reason: inReserved},
		"AtAnother":       {input: reserved, text: clean, address: "10.0.9.1"},
	}
	for name, tc := range cases {
		for _, output := range []string{"table", "json", "html", "input", "reserved", "networks"} {
			command := Audit{Network: tc.network, Output: output, Files: []string{"-"}}
			if tc.address != "" {
				if err := command.Address.UnmarshalText([]byte(tc.address)); err != nil {
					t.Fatal(err)
				}
			}
			if command.Validate() != nil {
				continue // The whole input is for no one network or address.
			}
			t.Run(name+"/"+output, func(t *testing.T) {
				if tc.input != "" {
					command.Input = []string{saved(t, tc.input)}
				}
				lax := runAudit(command, tc.text)
				command.Strict = true
				checkStrict(t, lax, runAudit(command, tc.text), tc.laxCode, tc.reason)
				if lax.stdout == "" {
					t.Error("nothing is printed")
				}
			})
		}
	}
}
