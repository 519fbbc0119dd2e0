package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
)

// report has the form of ReportSchema in uses/truth.ts.
type report struct {
	Declarations []declaration `json:"declarations"`
	References   []usage       `json:"references"`
}

type place struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Name string `json:"name"`
}

type declaration struct {
	place
	ID   string `json:"id"`
	Kind string `json:"kind"`
}

type usage struct {
	place
	Targets []string `json:"targets"`
	IsCall  bool     `json:"isCall"`
}

func listUses(where layout, packages []string) report {
	result := report{[]declaration{}, []usage{}}
	placeOf := func(at token.Pos, name string) place {
		path, _ := filepath.Rel(where.root, fileAt(at))
		return place{filepath.ToSlash(path), positions.PositionFor(at, false).Line, name}
	}

	for _, path := range packages {
		files, uses := checkWithTests(where, path)
		for _, file := range files {
			eachDeclaration(file, func(kind, owner string, name *ast.Ident) {
				declared := declaration{placeOf(name.Pos(), owner+name.Name), idAt(name.Pos()), kind}
				result.Declarations = append(result.Declarations, declared)
			})

			called := map[*ast.Ident]bool{}
			ast.Inspect(file, func(node ast.Node) bool {
				if call, ok := node.(*ast.CallExpr); ok {
					called[calledName(call.Fun)] = true
				} else if name, ok := node.(*ast.Ident); ok && uses[name] != nil {
					_, isFunction := uses[name].(*types.Func)
					targets := []string{idAt(uses[name].Pos())}
					used := usage{placeOf(name.Pos(), name.Name), targets, isFunction && called[name]}
					result.References = append(result.References, used)
				}
				return true
			})
		}
	}
	return result
}

// idAt is the same for every package that is checked, because each file is parsed once.
func idAt(position token.Pos) string { return fmt.Sprint(int(position)) }

// eachDeclaration visits what a file declares at its top, and the members of those types. An owner ends in a dot.
func eachDeclaration(file *ast.File, visit func(kind, owner string, name *ast.Ident)) {
	for _, top := range file.Decls {
		switch top := top.(type) {
		case *ast.FuncDecl:
			whole := qualifiedName(top)
			visit("function", whole[:len(whole)-len(top.Name.Name)], top.Name)
		case *ast.GenDecl:
			for _, spec := range top.Specs {
				switch spec := spec.(type) {
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						visit("constant", "", name)
					}
				case *ast.TypeSpec:
					visit("type", "", spec.Name)
					eachMember(spec.Type, spec.Name.Name+".", visit)
				}
			}
		}
	}
}

func eachMember(written ast.Expr, owner string, visit func(kind, owner string, name *ast.Ident)) {
	switch written := written.(type) {
	case *ast.InterfaceType:
		for _, method := range written.Methods.List {
			for _, name := range method.Names {
				visit("function", owner, name)
			}
		}
	case *ast.StructType:
		for _, field := range written.Fields.List {
			for _, name := range field.Names {
				visit("field", owner, name)
				if _, isStruct := field.Type.(*ast.StructType); isStruct {
					eachMember(field.Type, owner+name.Name+".", visit)
				}
			}
			if embedded := embeddedName(field); embedded != nil {
				visit("field", owner, embedded)
			}
		}
	}
}

func embeddedName(field *ast.Field) *ast.Ident {
	if len(field.Names) > 0 {
		return nil
	}
	if pointer, ok := field.Type.(*ast.StarExpr); ok {
		return calledName(pointer.X)
	}
	return calledName(field.Type)
}
