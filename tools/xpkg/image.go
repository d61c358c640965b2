package main

import (
	"archive/tar"
	"bytes"
	"io"
	"os"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

const versionLabel = "org.opencontainers.image.version"

// writeImage writes the runtime image as a tarball. It runs like the
// Dockerfile's, but has no base: the function dials nothing, so it needs no CA
// bundle. It holds no times, so that equal sources give equal digests.
func writeImage(file, binary, arch, version string) error {
	layer, err := runtimeLayer(binary)
	if err != nil {
		return err
	}
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS:           "linux",
		Architecture: arch,
		RootFS:       v1.RootFS{Type: "layers"},
		Config: v1.Config{
			Entrypoint:   []string{"/function"},
			User:         "65532:65532",
			ExposedPorts: map[string]struct{}{"9443/tcp": {}},
			Labels: map[string]string{
				"org.opencontainers.image.licenses": "Apache-2.0",
				versionLabel:                        version,
			},
		},
	})
	if err != nil {
		return err
	}
	if image, err = mutate.AppendLayers(image, layer); err != nil {
		return err
	}
	return tarball.WriteToFile(file, name.MustParseReference("function-gke:runtime"), image)
}

func runtimeLayer(binary string) (v1.Layer, error) {
	var layer bytes.Buffer
	archive := tar.NewWriter(&layer)
	for _, file := range []struct {
		from, to string
		mode     int64
	}{
		{binary, "function", 0o555},
		{"LICENSE", "LICENSE", 0o444},
	} {
		data, err := os.ReadFile(file.from)
		if err != nil {
			return nil, err
		}
		if err := archive.WriteHeader(&tar.Header{Name: file.to, Mode: file.mode, Size: int64(len(data))}); err != nil {
			return nil, err
		}
		if _, err := archive.Write(data); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return tarball.LayerFromOpener(func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(layer.Bytes())), nil
	}, tarball.WithCompressedCaching)
}
