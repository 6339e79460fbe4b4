/* The style sheet of a report's page. */
#include "report/html.h"

#define LIGHT \
    "--page:#f6f7f9;--card:#fff;--ink:#1b2028;--dim:#5f6977;--rule:#e1e5ea;--well:#f1f3f6;" \
    "--accent:#2563c9;--good:#1a7f45;--bad:#c62f3b;--warn:#96620a;" \
    "--c0:#2563c9;--c1:#d9690a;--c2:#12896b;--c3:#b83d93;--c4:#7557d1;--c5:#8d7b00;--c6:#0c8fb3;" \
    "--c7:#6b7480"
#define DARK \
    "--page:#101318;--card:#191d24;--ink:#e3e7ed;--dim:#98a2b0;--rule:#2b313b;--well:#212630;" \
    "--accent:#6ea4f8;--good:#5bc888;--bad:#f4808a;--warn:#e2b04f;" \
    "--c0:#6ea4f8;--c1:#f59e4f;--c2:#4cc7a4;--c3:#ea83c9;--c4:#ab94f5;--c5:#d3c24a;--c6:#55c8e6;" \
    "--c7:#a3acb8"

#define FRAME \
    "*{box-sizing:border-box}\n" \
    "body{margin:0;background:var(--page);color:var(--ink);font:15px/1.5 system-ui,sans-serif}\n" \
    "main{max-width:1180px;margin:0 auto;padding:32px 20px}\n" \
    "h1{margin:0;font-size:28px;line-height:1.2;overflow-wrap:anywhere}\n" \
    "h2{margin:0 0 4px;font-size:19px}\n" \
    "h3{margin:22px 0 4px;font-size:15px}\n" \
    "a{color:var(--accent);text-decoration:none}a:hover{text-decoration:underline}\n" \
    "nav{display:flex;flex-wrap:wrap;gap:4px 20px;margin:14px 0 20px}\n" \
    "section,.tile{background:var(--card);border:1px solid var(--rule);border-radius:10px}\n" \
    "section{margin:16px 0;padding:20px 24px}\n" \
    ".note,.dim,footer{color:var(--dim)}.note{margin:4px 0 12px}" \
    ".note:last-child{margin-bottom:0}footer{font-size:13px}\n" \
    "code,pre{font:13px/1.5 ui-monospace,monospace}code{overflow-wrap:anywhere}\n" \
    "pre{margin:8px 0;padding:10px 12px;" \
    "background:var(--well);border-radius:6px;overflow:auto;max-height:26em}\n" \
    "summary{cursor:pointer;color:var(--accent);margin-top:8px}\n" \
    ".tiles{display:grid;grid-template-columns:repeat(auto-fit,minmax(160px,1fr));gap:12px}\n" \
    ".tile{padding:14px 18px;color:var(--dim);font-size:13px}\n" \
    ".tile b{display:block;color:var(--ink);font-size:26px;line-height:36px}\n" \
    ".tile.absent b{color:var(--dim);font-size:19px}.tile.bad b{color:var(--bad)}\n" \
    ".pair{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(400px,100%),1fr));gap:0 28px}\n" \
    ".pair>*{min-width:0}.scroll{overflow-x:auto}\n" \
    ".names{columns:240px;margin:0;padding:0;list-style:none;overflow-wrap:anywhere}\n"

#define TABLES \
    "table{width:100%;border-collapse:collapse;font-size:14px}\n" \
    "th{color:var(--dim);font-size:13px;font-weight:500;text-align:left}\n" \
    "th,td{padding:5px 16px 5px 0;white-space:nowrap}th:last-child,td:last-child{padding-right:0}\n" \
    "td{border-top:1px solid var(--rule)}td.wrap{white-space:normal;min-width:12em}\n" \
    ".n{text-align:right;font-variant-numeric:tabular-nums}tr.this{font-weight:600}\n" \
    ".bar{width:30%;min-width:70px}\n" \
    ".bar i{display:block;height:10px;border-radius:2px;background:var(--c,var(--accent))}\n" \
    ".tag{padding:1px 8px;border:1px solid;border-radius:10px;color:var(--dim);font-size:12px;" \
    "font-weight:500;white-space:nowrap}\n" \
    ".intact{color:var(--good)}.repaired{color:var(--warn)}.diverged,.crashed{color:var(--bad)}\n" \
    "article{margin-top:16px;border-top:1px solid var(--rule)}\n" \
    "article h3{margin-top:16px;overflow-wrap:anywhere}article p{margin:4px 0;overflow-wrap:anywhere}\n" \
    "article ol{margin:8px 0;padding-left:3em}article li code{color:var(--dim);margin-left:10px}\n"

#define PICTURES \
    ".c0{--c:var(--c0)}.c1{--c:var(--c1)}.c2{--c:var(--c2)}.c3{--c:var(--c3)}\n" \
    ".c4{--c:var(--c4)}.c5{--c:var(--c5)}.c6{--c:var(--c6)}.c7{--c:var(--c7)}\n" \
    ".c8{--c:var(--dim)}.c8 .bar i{opacity:.35}.c8 .key{visibility:hidden}\n" \
    ".legend{display:flex;flex-wrap:wrap;gap:2px 20px;margin:8px 0 0;font-size:13px}\n" \
    ".key{display:inline-block;width:14px;height:4px;margin:0 6px 3px 0;" \
    "border-radius:2px;background:var(--c)}\n" \
    "figure{margin:8px " \
    "0;width:150px;outline:none;cursor:zoom-in}figure:focus{width:min(420px,100%);cursor:auto}\n" \
    "figure img{display:block;width:100%;border:1px solid var(--rule);border-radius:6px}\n" \
    "figcaption{color:var(--dim);font-size:13px;overflow-wrap:anywhere}\n" \
    "article{display:flow-root}article figure{float:right;margin:16px 0 0 20px}\n" \
    ".gallery{display:flex;flex-wrap:wrap;align-items:start;gap:0 16px}\n" \
    "svg{display:block}svg text{fill:var(--dim);font-size:12px}.chart{width:100%;height:auto}\n" \
    ".change figure{display:inline-block;margin:0 12px 8px 0}.change p{margin:6px 0}" \
    ".grid{stroke:var(--rule)}\n" \
    ".curve{fill:none;stroke:var(--c);stroke-width:2;stroke-linejoin:round}\n" \
    ".faint{opacity:.45}.faint:hover{opacity:1}g:hover>.curve{stroke-width:3.5}\n" \
    ".mark{fill:var(--card);stroke:var(--c);stroke-width:2}.mark:hover{fill:var(--c)}\n" \
    ".link,.side{fill:none;stroke:var(--dim)}.link{stroke:var(--c7)}.side{opacity:0;pointer-events:none}\n" \
    ".node{outline:none}.node rect{fill:var(--card);stroke:var(--dim);stroke-opacity:.6}\n" \
    ".node rect.heat{fill:var(--accent);stroke:none}.node text{fill:var(--ink)}\n" \
    ".node.elsewhere rect{stroke-dasharray:3 3}.node.elsewhere text{fill:var(--dim)}\n" \
    ".node.failed rect.box{stroke:var(--bad);stroke-opacity:1;stroke-width:2}\n" \
    ".node:hover .side,.node:focus .side{opacity:1;stroke:var(--accent);stroke-width:1.5}\n"

const char *spoor_html_style(void)
{
    return ":root{color-scheme:light dark;" LIGHT "}\n"
           "@media screen and (prefers-color-scheme:dark){:root{" DARK "}}\n" FRAME TABLES PICTURES
           "@media print{nav{display:none}*{print-color-adjust:exact}article,svg{break-inside:avoid}}\n";
}
