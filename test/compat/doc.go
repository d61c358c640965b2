// Package compat holds this version to what commit 357edb6 offered. An addition
// passes; a removal or a change fails.
//
// The files in testdata/357edb6/given are inputs, written for these tests. The
// files beside that folder are what 357edb6 made of them. They were recorded from
// a checkout of that commit and its binary, by the code that checks them:
//
//	go test ./test/compat -record -source CHECKOUT -binary FILE
//
// Never record them from a later commit. If one holds a wrong result, edit that
// value and say why in the commit.
package compat
