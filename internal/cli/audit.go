package cli

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"function-gke/internal/audit"
	"function-gke/internal/fleet"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
)

// Audit is the audit command.
type Audit struct {
	InputFlags `embed:""`
	Network    string  `placeholder:"NAME" help:"Show only this network: a name, a path or a URL."`
	Address    address `placeholder:"IP|CIDR" help:"Show only the ranges that hold this address, or overlap this CIDR."`
	Output     string  `short:"o" enum:"table,json,html,input,reserved,networks" default:"table" help:"table, json, html for a map, input for the whole Input that these files call for, or what only gcloud shows, as the Input's reserved or networks."`
	Strict     bool    `help:"Exit 1 on a finding or a possible overlap too. The output stays the same."`
	GCPFlags   `embed:""`
	Files      []string `arg:"" optional:"" name:"file" help:"Output of kubectl get managed -o yaml, or gcloud's JSON list of clusters, subnets, addresses, routes, internal ranges, networks or spokes. A file, a folder, or - for standard input."`
}

// An address is the flag's value. One address is a /32.
type address struct{ prefix netip.Prefix }

func (a *address) UnmarshalText(text []byte) (err error) {
	spelled := strings.TrimSpace(string(text))
	if single, err := netip.ParseAddr(spelled); err == nil {
		spelled = netip.PrefixFrom(single, single.BitLen()).String()
	} else if _, err := netip.ParsePrefix(spelled); err != nil {
		return fmt.Errorf("%s must be an address such as 10.65.3.4, or a CIDR such as 10.64.0.0/14", words.Quote(string(text)))
	}
	if a.prefix, err = ipam.Parse(spelled); err != nil {
		return fmt.Errorf("%s %w", words.Quote(string(text)), err)
	}
	return nil
}

// Validate wants something to audit.
func (c *Audit) Validate() error {
	if len(c.Files) == 0 && len(c.GCPProject) == 0 {
		return errors.New(`expected "<file> ..." or --gcp-project`)
	}
	if c.Output == "input" && (c.Network != "" || c.Address.prefix.IsValid()) {
		return errors.New("--output input is for all that the files show, so it takes neither --network nor --address")
	}
	return nil
}

// Run exits 1 on a certain overlap, and with --strict on a possible one or a finding too.
func (c *Audit) Run() error {
	return withExitCode(c.run(standardStreams(), time.Now()))
}

func (c *Audit) run(s *streams, now time.Time) error {
	files := newReader(s)
	input, err := files.readInput(c.InputFlags)
	if err != nil {
		return err
	}
	records, err := files.readFleet(fleet.File, c.Files, nil)
	if err != nil {
		return err
	}
	listed, err := c.readGCP(s, input.Input, records)
	if err != nil {
		return err
	}
	records = append(records, listed...)
	request := audit.Request{
		Input: input.Input, Locate: input.origins.Locate, HasInput: len(c.Input) > 0,
		Ledger: fleet.New(records...), Network: c.Network, Address: c.Address.prefix, Now: now,
	}
	report, err := audit.Run(request)
	if err != nil {
		return err
	}

	if len(c.Input) == 0 && (c.Output == "html" || c.Address.prefix.IsValid()) {
		s.say("note: without --input, the only pool is the default one for master ranges")
	}
	isForInput := slices.Contains([]string{"input", "reserved", "networks"}, c.Output)
	if isForInput && len(c.GCPProject) == 0 && !hasGcloud(records) {
		s.warn("the files have nothing from gcloud, so the ranges outside Crossplane are missing")
	}
	var text string
	switch c.Output {
	case "input":
		if text, err = printInput(input, audit.Adopt(request)); err != nil {
			return err
		}
	case "json":
		if text, err = report.JSON(); err != nil {
			return fmt.Errorf("cannot write the report as JSON: %w", err)
		}
	case "html":
		if text, err = report.HTML(); err != nil {
			return fmt.Errorf("cannot write the report as HTML: %w", err)
		}
	case "reserved", "networks":
		hasList := len(input.Reserved) > 0
		if text = report.Reserved(); c.Output == "networks" {
			text, hasList = report.NetworkEntries(), len(input.Networks) > 0
		}
		if hasList {
			s.warn("the input has a %s list already; keep those of its entries that gcloud can't know of", c.Output)
		}
	default:
		text = report.Table()
	}
	if err := s.print(text); err != nil {
		return err
	}
	return c.verdict(report)
}

// verdict judges a report that has been printed. It names the types of finding, as some formats show none, and others go to a file.
func (c *Audit) verdict(report audit.Report) error {
	found := report.Summary
	if found.Overlaps > 0 {
		return exitError{exitFound, "found " + words.Count(found.Overlaps, "overlap")}
	}
	var reasons []string
	if found.PossibleOverlaps > 0 {
		reasons = append(reasons, words.Count(found.PossibleOverlaps, "possible overlap"))
	}
	if found.Findings > 0 {
		reasons = append(reasons, fmt.Sprintf("%s (%s)", words.Count(found.Findings, "finding"), strings.Join(report.FindingTypes(), ", ")))
	}
	if !c.Strict || len(reasons) == 0 {
		return nil
	}
	return exitError{exitFound, "--strict fails on " + strings.Join(reasons, " and ")}
}
