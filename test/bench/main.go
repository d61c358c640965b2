// Command bench measures what an allocation costs this function and
// function-go-templating, what watching and reading GCP cost, what the codec saves, and how
// requests at the stated limits fare. It needs Linux, and runs from the root of the checkout.
package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"os"
	"text/tabwriter"
	"time"

	"github.com/alecthomas/kong"

	"function-gke/test/support/servertest"
	"function-gke/test/support/tool"
)

type bench struct {
	Parts     []string      `default:"compare,watch,gcp,codec,limits" enum:"compare,watch,gcp,codec,limits" help:"What to measure."`
	Clusters  []int         `default:"10,100,1000,10000" help:"Sizes of fleet to compare beside."`
	Watched   []int         `default:"1000,10000" help:"Sizes of fleet to watch. function-go-templating runs beside the first. Only the default has targets."`
	Rounds    int           `default:"5" help:"Turns that each function takes. They alternate, so that a machine whose speed drifts slows both alike. With GCP, each is a burst."`
	Span      time.Duration `default:"2s" help:"A turn repeats its allocation for at least this long."`
	MemoryCap int64         `default:"4096" help:"Stop a function that holds more than this many MB."`
	TimeCap   time.Duration `default:"2m" help:"Stop a function whose call takes longer. The default is Crossplane's own deadline."`
	Binary    string        `type:"existingfile" help:"A build of function-gke to measure, instead of the checkout."`

	// dir has the certificates, for every process.
	dir    string
	client *tls.Config
}

func main() {
	b := &bench{}
	command := kong.Parse(b, kong.Name("bench"))
	command.FatalIfErrorf(b.run())
}

func (b *bench) run() (err error) {
	if b.dir, err = os.MkdirTemp("", "bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)

	if b.client, err = servertest.MutualTLS(b.dir); err != nil {
		return fmt.Errorf("cannot write certificates: %w", err)
	}
	if b.Binary == "" {
		if b.Binary, err = tool.Function(context.Background()); err != nil {
			return err
		}
	}
	parts := map[string]func(io.Writer) error{"compare": b.compare, "watch": b.watch, "gcp": b.gcp, "codec": b.codec, "limits": b.limits}
	// A part that misses its target must not cost the figures of the others.
	for _, part := range b.Parts {
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
		err = errors.Join(err, parts[part](table))
		fmt.Fprintln(table)
		_ = table.Flush()
	}
	return err
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20)) }
