package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
)

// A limit is a stated bound on some size of a request.
type limit struct {
	name string
	// accepted is at the bound, or just within it. refused are past it.
	accepted int
	refused  []int
	// refusal is part of the message that must come back.
	refusal string
	send    func(p *process, size int) error
}

func statedLimits() []limit {
	return []limit{
		{"request, in clusters", 5000, []int{6000}, "larger than max", sendFleet},
		{"nesting", 200, []int{201, 100_000}, "more than 200 levels", sendNested},
		listLimit("reserved", 50_000, func(n int) any { return list(n, cidr) }),
		listLimit("pools.master.cidrs", 1000, func(n int) any { return list(n, cidr) }),
		listLimit("fleet.peered", 10_000, func(n int) any { return []any{list(n, numbered("network-%d"))} }),
		listLimit("fleet.kinds", 64, func(n int) any {
			return list(n, func(int) any {
				return map[string]any{"apiVersion": "container.gcp.upbound.io/v1beta2", "kind": "Cluster"}
			})
		}),
		listLimit("fleet.matchLabels", 64, func(n int) any { return object(n, "label-%d", func(string) any { return "value" }) }),
		listLimit("zones.exclude", 1000, func(n int) any { return list(n, numbered("us-west%d-a")) }),
		listLimit("zones.catalog", 1000, func(n int) any {
			return object(n, "us-west%d", func(region string) any { return []any{region + "-a"} })
		}),
		listLimit("zones.catalog.us-west1", 64, func(n int) any {
			return list(n, func(i int) any { return fmt.Sprintf("us-west1-%c", 'a'+i%26) })
		}),
	}
}

// limits tries each on a fresh function-gke with its default flags.
func (b *bench) limits(table io.Writer) error {
	fmt.Fprintln(table, "Limit\tSize\tCPU\tPeak memory\tAnswer")
	for _, l := range statedLimits() {
		for _, size := range append([]int{l.accepted}, l.refused...) {
			if err := b.try(table, l, size); err != nil {
				return fmt.Errorf("cannot confirm the limit on %s at %d: %w", l.name, size, err)
			}
		}
	}
	return nil
}

func (b *bench) try(table io.Writer, l limit, size int) error {
	p, err := b.start(b.Binary, "--metrics-address=")
	if err != nil {
		return err
	}
	defer p.stop()

	answer := "accepted"
	took, err := p.measure(func() error {
		err := l.send(p, size)
		switch {
		case size == l.accepted:
			return err
		case err == nil:
			return errors.New("it is accepted")
		case !strings.Contains(err.Error(), l.refusal):
			return err
		}
		answer = err.Error()
		return nil
	})
	if err == nil {
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s\n", l.name, size, milliseconds(took.cpu), megabytes(took.memory), answer)
	}
	return err
}

func sendFleet(p *process, clusters int) error {
	f, err := newFleet(clusters)
	if err != nil {
		return err
	}
	_, err = p.allocate(gkeInput(), f)
	return err
}

func sendNested(p *process, levels int) error {
	value := structpb.NewNullValue()
	for range levels {
		value = structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{"a": value}})
	}
	req, err := newRequest(gkeInput(), "new")
	if err != nil {
		return err
	}
	req.Desired.Resources["deep"] = &fnv1.Resource{Resource: value.GetStructValue()}
	_, err = p.runStep(req, func(string) *fnv1.Resources { return &fnv1.Resources{} })
	return err
}

// listLimit is the limit on the length of the input's list at a dotted path.
func listLimit(path string, most int, build func(length int) any) limit {
	send := func(p *process, length int) error {
		input := gkeInput()
		parent, keys := input, strings.Split(path, ".")
		for _, key := range keys[:len(keys)-1] {
			child := map[string]any{}
			parent[key], parent = child, child
		}
		parent[keys[len(keys)-1]] = build(length)
		_, err := p.allocate(input, fleet{})
		return err
	}
	return limit{path, most, []int{most + 1}, fmt.Sprint("at most ", most), send}
}

func list(length int, element func(i int) any) []any {
	elements := make([]any, length)
	for i := range elements {
		elements[i] = element(i)
	}
	return elements
}

func object(length int, keyFormat string, value func(key string) any) map[string]any {
	entries := make(map[string]any, length)
	for i := range length {
		key := fmt.Sprintf(keyFormat, i+1)
		entries[key] = value(key)
	}
	return entries
}

func numbered(format string) func(int) any {
	return func(i int) any { return fmt.Sprintf(format, i+1) }
}

// cidr returns ranges with gaps between them, so that none can be merged.
func cidr(i int) any { return fmt.Sprintf("10.%d.%d.0/28", i>>8, i&0xff) }
