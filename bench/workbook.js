// Builds an .xlsx file in the layout that spreadsheets save: a shared string table, and four numbers after each URL.

import { strToU8, zipSync } from "fflate";

const MAIN_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONSHIP_NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const COLUMN_HEADERS = ["Top pages", "Clicks", "Impressions", "CTR", "Position"];

const formatRelationship = (type, target) =>
  `<Relationships><Relationship Id="rId1" Type="${RELATIONSHIP_NAMESPACE}/${type}" Target="${target}"/></Relationships>`;

export function buildWorkbook(urls) {
  const sharedStrings = [...COLUMN_HEADERS, ...urls].map((text) => `<si><t>${text.replaceAll("&", "&amp;")}</t></si>`);
  const headerCells = COLUMN_HEADERS.map(
    (_, columnIndex) => `<c r="${"ABCDE"[columnIndex]}1" t="s"><v>${columnIndex}</v></c>`,
  );
  const rows = urls.map((_, index) => {
    const rowNumber = index + 2;
    const numbers = [index % 997, index % 9973, (index % 97) / 100, (index % 499) / 10];
    const cells = numbers.map(
      (number, columnIndex) => `<c r="${"BCDE"[columnIndex]}${rowNumber}"><v>${number}</v></c>`,
    );
    const urlCell = `<c r="A${rowNumber}" t="s"><v>${index + COLUMN_HEADERS.length}</v></c>`;
    return `<row r="${rowNumber}">${urlCell}${cells.join("")}</row>`;
  });
  const files = {
    "_rels/.rels": formatRelationship("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": formatRelationship("worksheet", "worksheets/sheet1.xml"),
    "xl/workbook.xml":
      `<workbook xmlns="${MAIN_NAMESPACE}" xmlns:r="${RELATIONSHIP_NAMESPACE}">` +
      `<sheets><sheet name="Pages" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    "xl/sharedStrings.xml": `<sst xmlns="${MAIN_NAMESPACE}">${sharedStrings.join("")}</sst>`,
    "xl/worksheets/sheet1.xml":
      `<worksheet xmlns="${MAIN_NAMESPACE}"><sheetData>` +
      `<row r="1">${headerCells.join("")}</row>${rows.join("")}</sheetData></worksheet>`,
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]))));
}
