package main

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc/encoding"
	grpcproto "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"

	"function-gke/internal/codec"
	"function-gke/internal/gke"
)

// codec decodes one request into maps in this process, with each of the two codecs.
func (b *bench) codec(table io.Writer) error {
	const clusters, frameSize, rounds = 1000, 16 << 10, 10
	f, err := newFleet(clusters)
	if err != nil {
		return fmt.Errorf("cannot build the fleet: %w", err)
	}
	wire, err := proto.Marshal(&fnv1.RunFunctionRequest{RequiredResources: map[string]*fnv1.Resources{"clusters": f.with()}})
	if err != nil {
		return fmt.Errorf("cannot encode the request: %w", err)
	}
	var frames mem.BufferSlice
	for frame := range slices.Chunk(wire, frameSize) {
		frames = append(frames, mem.SliceBuffer(frame))
	}

	fmt.Fprintf(table, "Decoding %d clusters\tCPU\tAllocated\n", clusters)
	measure := func(name string, decoder encoding.CodecV2) (time.Duration, error) {
		debug.FreeOSMemory()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		cpu, err := cpuDuring(os.Getpid(), func() error {
			for range rounds {
				req := &fnv1.RunFunctionRequest{}
				if err := decoder.Unmarshal(frames, req); err != nil {
					return fmt.Errorf("cannot decode with the %s: %w", name, err)
				}
				objects, err := codec.Objects(req.GetRequiredResources()["clusters"])
				if err != nil {
					return fmt.Errorf("cannot decode with the %s: %w", name, err)
				}
				if len(objects) != clusters || objects[clusters-1]["kind"] != "Cluster" {
					return fmt.Errorf("the %s loses clusters", name)
				}
			}
			return nil
		})
		runtime.ReadMemStats(&after)
		fmt.Fprintf(table, "%s\t%s\t%s\n", name, milliseconds(cpu/rounds), megabytes(int64(after.TotalAlloc-before.TotalAlloc)/rounds))
		return cpu, err
	}
	standard, err := measure("standard codec", encoding.GetCodecV2(grpcproto.Name))
	if err != nil {
		return err
	}
	filtering, err := measure("filtering codec", codec.New(gke.ReadPaths()))
	if err != nil {
		return err
	}
	fmt.Fprintf(table, "factor\t%.1f\t\n", float64(standard)/float64(filtering))
	return nil
}
