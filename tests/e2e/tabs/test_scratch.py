def test_x(desktop, site, show):
    inner = site.page("<title>In</title><button>Inner</button>")
    r = show("""<title>T</title><h1>Hi <a href=x>there</a></h1><p id=st>Some <b>bold</b> text</p><form><label>Name <input value=a name=id></label>
<input type=password value=zz aria-label=Pw><label><input type=checkbox hidden>Agree</label><select aria-label=S><option>A<option>B</select><input type=file></form>
<div id=c></div><div id=l>Listen</div><table><tr><th>A<th>B<tr><td>1<td><button>Del</button></table><ul><li>one<li>two <a href=y>l</a></ul>
<details><summary>More</summary>secret</details><div contenteditable>ed</div><div style="height:50px;overflow:auto"><p style="height:300px">sc</p></div>
<iframe src="%s"></iframe><iframe src="%s"></iframe>
<script>c.attachShadow({mode:'closed'}).innerHTML='<button>Closed</button>';l.addEventListener('click',()=>0)</script>""" % (inner, inner.replace("127.0.0.1","b.localhost")))
    print(r)
    print(desktop.run("let t=Date.now(); for(let i=0;i<20;i++) await tab.getAXState({emit:false}); (Date.now()-t)/20"))
def test_y(desktop, site, show):
    print(show("<button>a</button>"))
def test_vec(desktop, site, show):
    import pathlib, mimetypes, re
    root = pathlib.Path("/root/.rustup/toolchains/stable-x86_64-unknown-linux-gnu/share/doc/rust/html")
    for f in [root/"std/vec/struct.Vec.html", *root.glob("static.files/*"), *root.glob("*.js"), *root.glob("std/vec/*.js"), *root.glob("std/*.js")]:
        site.serve("/"+str(f.relative_to(root)), lambda _, f=f: (200, {"Content-Type": mimetypes.guess_type(f)[0] or "a/b"}, f.read_bytes()))
    r = desktop.run(f"const tab = await gb.openTab('{site.origin()}/std/vec/struct.Vec.html')")
    print(len(r))
    desktop.run("const T=async f=>{let t=Date.now(); await f(); return Date.now()-t}; [await T(()=>tab.getAXState()),await T(()=>tab.getAXState()),await T(()=>tab.find('zzz')),await T(()=>tab.find('zzz')), (await tab.nodes()).length, await T(()=>tab.pageText()), await T(()=>tab.getAXState())]")
