package main

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"strings"
)

type verdict struct {
	File  string   `json:"file"`
	Name  string   `json:"name"`
	Kind  string   `json:"kind"`
	Files []string `json:"files,omitempty"`
}

func listCalls(where layout, packages []string) []verdict {
	verdicts := []verdict{}
	for _, path := range packages {
		files, uses := checkWithTests(where, path)
		for _, file := range files {
			ast.Inspect(file, func(node ast.Node) bool {
				if call, ok := node.(*ast.CallExpr); ok {
					if name := calledName(call.Fun); name != nil {
						verdicts = append(verdicts, judge(where.root, name, uses[name]))
					}
				}
				return true
			})
		}
	}
	return verdicts
}

// calledName finds f in f(), x.f(), (f)() and f[T]().
func calledName(callee ast.Expr) *ast.Ident {
	switch callee := callee.(type) {
	case *ast.Ident:
		return callee
	case *ast.SelectorExpr:
		return callee.Sel
	case *ast.ParenExpr:
		return calledName(callee.X)
	case *ast.IndexExpr:
		return calledName(callee.X)
	case *ast.IndexListExpr:
		return calledName(callee.X)
	}
	return nil
}

// judge leaves conversions, and calls of variables and fields, unknown.
func judge(root string, name *ast.Ident, called types.Object) verdict {
	result := verdict{File: fileAt(name.Pos()), Name: name.Name, Kind: "unknown"}
	switch called := called.(type) {
	case *types.Builtin:
		result.Kind = "external"
	case *types.Func:
		result.Kind = "external"
		if declaring := fileAt(called.Pos()); strings.HasPrefix(declaring, root+string(filepath.Separator)) {
			result.Kind = "resolved"
			result.Files = append(otherBuildsOf(called, result.File), declaring)
		}
	}
	return result
}
